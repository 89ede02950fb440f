find_package(nlohmann_json REQUIRED)

voxclass_add_tests(CommandLineTests voxclass_io nlohmann_json::nlohmann_json)
target_compile_definitions(CommandLineTests PRIVATE VOXCLASS_PROGRAM="$<TARGET_FILE:voxclass>")
add_dependencies(CommandLineTests voxclass)
