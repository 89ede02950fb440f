# The linters that ./dev lint runs.
name: voxelclassifiers-lint
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools 22.*
  - clangxx 22.*
  - python 3.11.*
  - numpy
  - ruff
  - mypy
