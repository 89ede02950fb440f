find_package(hwy REQUIRED)
voxclass_add_tests(core_tests hwy::hwy)
