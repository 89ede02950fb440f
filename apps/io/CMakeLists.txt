find_package(libdeflate REQUIRED)
find_package(zlib-ng REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cxx)
add_library(voxclass_io STATIC ${sources})
target_include_directories(voxclass_io PUBLIC ..)
target_link_libraries(voxclass_io PUBLIC VoxelClassifiers PRIVATE libdeflate::libdeflate_shared zlib-ng::zlib)
voxclass_use_itk(voxclass_io PRIVATE ITKIONIFTI ITKNIFTI ITKIONRRD ITKIOMeta ITKIOPNG ITKIOTIFF ITKGDCM)
