# Outside the default suite, as it needs Slurm and munge.
add_custom_target(slurm_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh $<TARGET_FILE:voxclass> USES_TERMINAL)
add_dependencies(slurm_test voxclass)
