add_test(NAME Names.OfTypesInHeadersAreUnique COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/unique-types.sh
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
