# Each test builds a separate project in a fresh folder, as a user would, and segments a volume with it.
function(add_route_test route)
  add_test(NAME Install.${route}
           COMMAND ${CMAKE_COMMAND} -DROUTE=${route} -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR}
                   -DWORK=${CMAKE_CURRENT_BINARY_DIR}/${route} "-DGENERATOR=${CMAKE_GENERATOR}"
                   -DC=${CMAKE_C_COMPILER} -DCXX=${CMAKE_CXX_COMPILER} "-DFLAGS=${CMAKE_CXX_FLAGS}"
                   "-DPREFIXES=${CMAKE_PREFIX_PATH}" -DITK_DIR=${ITK_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/Route.cmake)
  set_tests_properties(Install.${route} PROPERTIES COST 1000 TIMEOUT 1800)
endfunction()

add_route_test(FindPackage)
if(EXISTS ${PROJECT_SOURCE_DIR}/.git)
  add_route_test(FetchContent)
endif()
