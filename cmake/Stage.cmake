# b17_add_stage(NAME sources...): builds NAME.so, a plugin that uses only the kernel's headers.
function(b17_add_stage name)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE b17::b17)
  target_compile_features(${name} PRIVATE cxx_std_20)
  # B17_PLUGIN leaves most of a manifest to its defaults.
  target_compile_options(${name} PRIVATE -Wno-missing-field-initializers)
  # The proof cache knows a plugin by its build ID.
  target_link_options(${name} PRIVATE LINKER:--build-id=sha1)
  set_target_properties(${name} PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden
                        VISIBILITY_INLINES_HIDDEN ON)
endfunction()
