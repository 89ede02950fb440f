itk_module(VoxelClassifiers
  DEPENDS
    ITKCommon
  PRIVATE_DEPENDS
    ITKEigen3
  DESCRIPTION
    "Statistical voxel classifiers (k-means, kNN, Parzen, Gaussian Bayes, Gaussian mixture) that stream."
  EXCLUDE_FROM_DEFAULT
)
