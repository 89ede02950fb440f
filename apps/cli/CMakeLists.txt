find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cxx)
add_executable(voxclass ${sources})
target_compile_definitions(voxclass PRIVATE VOXCLASS_VERSION="${PROJECT_VERSION}")
target_link_libraries(voxclass PRIVATE voxclass_batch CLI11::CLI11 nlohmann_json::nlohmann_json)
# Parsing takes no time to run, but long to optimise.
set_source_files_properties(Main.cxx PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O1>)
