find_package(TIFF REQUIRED)
find_package(zlib-ng REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cxx)
add_library(voxclass_io STATIC ${sources})
target_include_directories(voxclass_io PUBLIC ..)
target_link_libraries(voxclass_io PUBLIC VoxelClassifiers PRIVATE TIFF::TIFF zlib-ng::zlib)
voxclass_use_itk(voxclass_io PRIVATE ITKNIFTI ITKNrrdIO ITKMetaIO ITKIOPNG ITKIOTIFF ITKGDCM)
