find_package(nlohmann_json 3.11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cxx)
add_library(voxclass_tables STATIC ${sources})
target_link_libraries(voxclass_tables PUBLIC voxclass_io PRIVATE nlohmann_json::nlohmann_json)
