package:
  name: voxelclassifiers
  version: 0.1.0

source:
  path: ..

build:
  number: 0
  script:
    - cmake -S . -B build-conda -G Ninja ${CMAKE_ARGS} -DCMAKE_INSTALL_PREFIX="$PREFIX" -DVoxelClassifiers_BUILD_TESTS=OFF
    - cmake --build build-conda --parallel "$CPU_COUNT"
    - cmake --install build-conda

requirements:
  build:
    - ${{ compiler('c') }}
    - ${{ compiler('cxx') }}
    - cmake
    - ninja
  host:
    - libitk-devel 5.4.*
    - eigen
    - libhwy
    - nlohmann_json
    - cli11
    - libtiff
    - zlib-ng
    - vtk
    - libjpeg-turbo
  run:
    # The library is static and its headers include ITK's.
    - libitk-devel 5.4.*
    - eigen

tests:
  - script:
      - voxclass phantom -o phantom --size 48
      - voxclass segment phantom/t1.nii.gz -o labels.nii.gz --surfaces surfaces
      - $PREFIX/lib/cli-modules/VoxelClassifier --xml > /dev/null
      - test -f $PREFIX/lib/cmake/VoxelClassifiers/VoxelClassifiersConfig.cmake

about:
  summary: Fast statistical voxel classifiers for ITK, with a command line and a 3D Slicer module
  license: Apache-2.0
  license_file: LICENSE
