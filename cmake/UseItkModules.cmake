# Gives a target the headers and libraries of the named ITK modules and no others: each library costs start-up time.
function(voxclass_use_itk target scope)
  itk_module_config(_itk ${ARGN})
  target_include_directories(${target} SYSTEM ${scope} "$<BUILD_INTERFACE:${_itk_INCLUDE_DIRS}>")
  target_link_libraries(${target} ${scope} ${_itk_LIBRARIES})
endfunction()
