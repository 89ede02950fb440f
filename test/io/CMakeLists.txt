voxclass_add_tests(IoTests voxclass_io)
# ITK's own readers and writers are the reference.
voxclass_use_itk(IoTests PRIVATE ITKIONIFTI ITKNIFTI ITKIONRRD ITKIOMeta)
