foreach(part IN ITEMS io tables report job batch cli slicer)
  add_subdirectory(${part})
endforeach()
