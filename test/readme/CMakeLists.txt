add_test(NAME Readme.Commands COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/commands.sh ${PROJECT_SOURCE_DIR}/README.md
                                      $<TARGET_FILE_DIR:voxclass>)
