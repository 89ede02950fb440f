find_package(nlohmann_json 3.11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cxx)
add_library(voxclass_batch STATIC ${sources})
target_compile_definitions(voxclass_batch PRIVATE VOXCLASS_VERSION="${PROJECT_VERSION}")
target_link_libraries(voxclass_batch PUBLIC voxclass_job voxclass_tables PRIVATE voxclass_report nlohmann_json::nlohmann_json)
