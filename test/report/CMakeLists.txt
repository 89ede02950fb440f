find_package(nlohmann_json REQUIRED)
voxclass_add_tests(report_tests voxclass_report nlohmann_json::nlohmann_json)
target_compile_definitions(report_tests PRIVATE VOXCLASS_PROGRAM="$<TARGET_FILE:voxclass>"
                                                VOXCLASS_HAS_VTK=$<TARGET_EXISTS:voxclass_mesher>)
add_dependencies(report_tests voxclass)
