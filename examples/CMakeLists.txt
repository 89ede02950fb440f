# ITK's use file registers the file formats of the components named here.
find_package(ITK REQUIRED COMPONENTS ITKCommon ITKIOMeta ITKIONIFTI ITKIONRRD)
include(${ITK_USE_FILE})

function(add_example name)
  add_executable(${name}Example ${name}.cxx)
  target_link_libraries(${name}Example PRIVATE VoxelClassifiers::VoxelClassifiers ${ITK_LIBRARIES})
  # The work is done in the library, so the examples may as well build quickly.
  target_compile_options(${name}Example PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
  add_test(NAME Example.${name} COMMAND ${name}Example t1.nii.gz ${ARGN})
  set_tests_properties(Example.${name} PROPERTIES FIXTURES_REQUIRED phantom)
endfunction()

add_test(NAME Example.Phantom COMMAND voxclass phantom -o . --size 48)
set_tests_properties(Example.Phantom PROPERTIES FIXTURES_SETUP phantom)

add_example(KMeans mask.nii.gz kmeans.nrrd)
add_example(KNNClassifier mask.nii.gz scribbles.nii.gz knn.nrrd)
add_example(ParzenClassifier mask.nii.gz scribbles.nii.gz posteriors.nrrd)
add_example(GaussianBayes mask.nii.gz scribbles.nii.gz bayes.json)
add_example(GaussianMixture mask.nii.gz mixture.nrrd corrected.nrrd)
add_example(AutoClassifier mask.nii.gz scribbles.nii.gz auto.nrrd)
add_example(ApplyClassifier bayes.json applied.mha)
add_example(VoxelFeature features.nrrd)
set_tests_properties(Example.GaussianBayes PROPERTIES FIXTURES_SETUP model)
set_tests_properties(Example.ApplyClassifier PROPERTIES FIXTURES_REQUIRED model)
