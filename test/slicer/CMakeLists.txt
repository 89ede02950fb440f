# A program without the module's protection from other ITK libraries: it shows that the test's decoys do bite.
add_executable(slicer_control control/Main.cxx)
voxclass_use_itk(slicer_control PRIVATE ITKCommon)
target_link_options(slicer_control PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--enable-new-dtags>)

voxclass_add_tests(slicer_tests voxclass_slicer)
voxclass_use_itk(slicer_tests PRIVATE ITKIOXML)
target_compile_definitions(slicer_tests PRIVATE
  VOXCLASS_MODULE="$<TARGET_FILE:VoxelClassifier>" VOXCLASS_CONTROL="$<TARGET_FILE:slicer_control>"
  VOXCLASS_ITK_LIBRARY="$<TARGET_FILE:ITKCommon>")
voxclass_tests_run_program(slicer_tests)
add_dependencies(slicer_tests VoxelClassifier slicer_control)
