# Everything needed to build and test. ./dev creates it in .env/.
name: voxelclassifiers
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - cmake
  - ninja
  - libitk-devel 5.4.*
  - eigen
  - libhwy
  - nlohmann_json
  - cli11
  - libtiff
  - zlib-ng
  - vtk
  - gtest
