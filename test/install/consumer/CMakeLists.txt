cmake_minimum_required(VERSION 3.22)
project(Consumer C CXX)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(VoxelClassifiers GIT_REPOSITORY ${REPOSITORY} GIT_TAG ${COMMIT})
  FetchContent_MakeAvailable(VoxelClassifiers)
else()
  find_package(VoxelClassifiers 0.1 REQUIRED)
endif()

add_executable(consumer Consumer.cxx)
target_link_libraries(consumer PRIVATE VoxelClassifiers::VoxelClassifiers)
