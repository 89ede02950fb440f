find_package(nlohmann_json 3.11 REQUIRED)

voxclass_add_tests(BatchTests voxclass_batch nlohmann_json::nlohmann_json)
target_compile_definitions(BatchTests PRIVATE VOXCLASS_PROGRAM="$<TARGET_FILE:voxclass>")
add_dependencies(BatchTests voxclass)
