# b17_add_stage(NAME sources...): builds NAME.so, a plugin that uses only the installed headers.
function(b17_add_stage name)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE b17::b17)
  get_target_property(folders b17::b17-headers INTERFACE_INCLUDE_DIRECTORIES)
  b17_headers_digest(digest ${folders})
  target_compile_definitions(${name} PRIVATE B17_HEADERS_DIGEST="${digest}")
  target_compile_features(${name} PRIVATE cxx_std_20)
  # B17_PLUGIN leaves most of a manifest to its defaults.
  target_compile_options(${name} PRIVATE -Wno-missing-field-initializers)
  # The proof cache knows a plugin by its build ID.
  target_link_options(${name} PRIVATE LINKER:--build-id=sha1)
  set_target_properties(${name} PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden
                        VISIBILITY_INLINES_HIDDEN ON)
endfunction()
