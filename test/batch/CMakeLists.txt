find_package(nlohmann_json 3.11 REQUIRED)

voxclass_add_tests(BatchTests voxclass_batch nlohmann_json::nlohmann_json)
voxclass_tests_run_program(BatchTests)
