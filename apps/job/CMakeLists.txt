file(GLOB sources CONFIGURE_DEPENDS *.cxx)
add_library(voxclass_job STATIC ${sources})
target_link_libraries(voxclass_job PUBLIC voxclass_report)
