# The peers that ./dev bench measures against.
name: voxelclassifiers-peers
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python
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
