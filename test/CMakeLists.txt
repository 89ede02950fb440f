# ITK's module macros add this folder too, but the programs that these tests drive are not part of the module.
if(VoxelClassifiers_AS_ITK_MODULE)
  return()
endif()

find_package(GTest REQUIRED)
include(GoogleTest)
include(data/Store.cmake)

add_library(test_support INTERFACE)
target_include_directories(test_support INTERFACE .)
target_compile_definitions(test_support INTERFACE VOXCLASS_TEST_DATA="${VoxelClassifiers_TEST_DATA}")
target_link_libraries(test_support INTERFACE VoxelClassifiers GTest::gmock GTest::gtest_main)

# One GoogleTest program from the sources of the current folder, linked to the given libraries.
function(voxclass_add_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cxx)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE test_support ${ARGN})
  target_compile_options(${name} PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O1>)
  add_dependencies(${name} test_data)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
endfunction()

# For a suite that includes support/CommandLine.h.
function(voxclass_tests_run_program name)
  target_compile_definitions(${name} PRIVATE VOXCLASS_PROGRAM="$<TARGET_FILE:voxclass>")
  add_dependencies(${name} voxclass)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
