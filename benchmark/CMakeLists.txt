add_executable(time_filter TimeFilter.cxx)
target_link_libraries(time_filter PRIVATE VoxelClassifiers)

add_executable(time_itk TimeItk.cxx)
voxclass_use_itk(time_itk PRIVATE ITKClassifiers ITKSmoothing ITKImageGradient ITKIOMeta ITKIONIFTI)
voxclass_use_itk(time_filter PRIVATE ITKIOMeta)
