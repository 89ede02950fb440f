# Slicer runs every executable in a module folder to ask what it is, so this one has a folder of its own.
set(folder ${PROJECT_BINARY_DIR}/lib/cli-modules)
configure_file(VoxelClassifier.xml.in ${folder}/VoxelClassifier.xml @ONLY)
file(READ ${folder}/VoxelClassifier.xml description)
configure_file(Description.h.in generated/slicer/Description.h @ONLY)

add_library(voxclass_slicer STATIC Request.cxx)
target_link_libraries(voxclass_slicer PUBLIC voxclass_job voxclass_tables)

add_executable(VoxelClassifier Main.cxx)
target_include_directories(VoxelClassifier PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(VoxelClassifier PRIVATE voxclass_slicer)
set_target_properties(VoxelClassifier PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder} INSTALL_RPATH_USE_LINK_PATH ON)
# Slicer's launcher puts its own ITK, under the same names, on LD_LIBRARY_PATH. That beats RUNPATH but not RPATH.
target_link_options(VoxelClassifier PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--disable-new-dtags>)

install(TARGETS VoxelClassifier RUNTIME DESTINATION lib/cli-modules)
install(FILES ${folder}/VoxelClassifier.xml DESTINATION lib/cli-modules)
