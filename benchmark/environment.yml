# The peers that ./dev bench measures against.
name: voxelclassifiers-peers
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python 3.11.*
  - numpy
  - scipy
  - scikit-learn
  - scikit-learn-intelex
  - mlpack
  - faiss-cpu
  - pykdtree
  - ants
  - simpleitk
  - nibabel
  - dcm2niix
