find_package(hwy REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cxx)
add_library(VoxelClassifiers STATIC ${sources})
add_library(VoxelClassifiers::VoxelClassifiers ALIAS VoxelClassifiers)
target_include_directories(VoxelClassifiers PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE .)
voxclass_use_itk(VoxelClassifiers PUBLIC ITKCommon)
target_link_libraries(VoxelClassifiers PRIVATE hwy::hwy hwy::hwy_contrib nlohmann_json::nlohmann_json)
target_compile_features(VoxelClassifiers PUBLIC cxx_std_17)
set_target_properties(VoxelClassifiers PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(NOT MSVC)
  # A multiply and add fused in one copy of a loop but not in another would make labels depend on the tiling.
  target_compile_options(VoxelClassifiers PRIVATE -ffp-contract=off -fno-math-errno)
endif()

# Kernels are built for the baseline, AVX2 and AVX-512, or NEON. Packets are arrays of vectors, which need a fixed size.
set(unused_targets SSSE3 SSE4 AVX3_DL AVX3_ZEN4 AVX3_SPR AVX10_2 ALL_SVE RVV NEON_BF16)
list(TRANSFORM unused_targets PREPEND HWY_)
list(JOIN unused_targets "|" unused_targets)
target_compile_definitions(VoxelClassifiers PRIVATE "HWY_DISABLED_TARGETS=(${unused_targets})")
