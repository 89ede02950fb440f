cmake_minimum_required(VERSION 3.22)
project(VoxelClassifiers VERSION 0.1.0 LANGUAGES C CXX)

# What itk_module_impl exports, in both of the module's ways of building.
set(VoxelClassifiers_LIBRARIES VoxelClassifiers)
set(VoxelClassifiers_EXPORT_CODE_BUILD "find_package(hwy REQUIRED)\nfind_package(nlohmann_json REQUIRED)")
set(VoxelClassifiers_EXPORT_CODE_INSTALL "find_package(hwy REQUIRED)")

if(ITK_SOURCE_DIR AND COMMAND itk_module_impl AND ITK_MODULE_VoxelClassifiers_DECLARED)
  set(VoxelClassifiers_AS_ITK_MODULE ON)
  itk_module_impl()
  return()
endif()

find_package(ITK REQUIRED)
if(ITK_VERSION VERSION_LESS 5.4)
  message(FATAL_ERROR "VoxelClassifiers needs ITK 5.4 or later, but found ${ITK_VERSION}")
endif()
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

# An installed ITK lacks the module macros.
include(CMakeDependentOption)
cmake_dependent_option(VoxelClassifiers_AS_ITK_MODULE "Build the library and its wrapping into ITK's build tree" ON
                       "PROJECT_IS_TOP_LEVEL;EXISTS ${ITK_CMAKE_DIR}/ITKModuleExternal.cmake" OFF)
if(VoxelClassifiers_AS_ITK_MODULE)
  list(APPEND CMAKE_MODULE_PATH ${ITK_CMAKE_DIR})
  include(ITKModuleExternal)
  return()
endif()

option(VoxelClassifiers_BUILD_APPS "Build voxclass and the 3D Slicer module" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(VoxelClassifiers_BUILD_TESTS "Build the tests, examples and benchmark programs" ON
                       "PROJECT_IS_TOP_LEVEL;VoxelClassifiers_BUILD_APPS" OFF)
option(VoxelClassifiers_WARNINGS_AS_ERRORS "Fail on compiler warnings" OFF)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
if(NOT MSVC)
  add_compile_options(-Wall -Wextra -Wshadow -Wno-sign-compare $<$<BOOL:${VoxelClassifiers_WARNINGS_AS_ERRORS}>:-Werror>)
endif()

include(cmake/UseItkModules.cmake)
add_subdirectory(src)
if(VoxelClassifiers_BUILD_APPS)
  add_subdirectory(apps)
endif()
if(VoxelClassifiers_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
  add_subdirectory(examples)
  add_subdirectory(benchmark)
endif()
include(cmake/Install.cmake)
