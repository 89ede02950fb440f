find_package(nlohmann_json 3.11 REQUIRED)

voxclass_add_tests(mri_tests nlohmann_json::nlohmann_json)
target_include_directories(mri_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
voxclass_use_itk(mri_tests PRIVATE ITKIOMeta)
