include(CMakePackageConfigHelpers)

set(package lib/cmake/VoxelClassifiers)
install(TARGETS VoxelClassifiers EXPORT VoxelClassifiersTargets ARCHIVE DESTINATION lib INCLUDES DESTINATION include)
install(DIRECTORY include/ DESTINATION include)
install(EXPORT VoxelClassifiersTargets NAMESPACE VoxelClassifiers:: DESTINATION ${package})
configure_file(cmake/VoxelClassifiersConfig.cmake.in package/VoxelClassifiersConfig.cmake @ONLY)
write_basic_package_version_file(package/VoxelClassifiersConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package})

if(TARGET voxclass)
  install(TARGETS voxclass RUNTIME DESTINATION bin)
endif()
