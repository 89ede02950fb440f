find_package(hwy REQUIRED)
voxclass_add_tests(core_tests hwy::hwy)
target_compile_definitions(core_tests PRIVATE VOXCLASS_CORE_TESTS="${CMAKE_CURRENT_SOURCE_DIR}")
