# Debian's cvc5 has no CMake package. Its library is under the GPL, so only this plugin links it.
find_path(cvc5_headers cvc5/cvc5.h NO_CACHE)
find_library(cvc5_library cvc5 NO_CACHE)
if(NOT cvc5_headers OR NOT cvc5_library)
  b17_skip_plugin(smt-cvc5 LACKS "libcvc5-dev")
  return()
endif()

add_library(b17::cvc5 UNKNOWN IMPORTED)
set_target_properties(b17::cvc5 PROPERTIES IMPORTED_LOCATION ${cvc5_library}
                      INTERFACE_INCLUDE_DIRECTORIES ${cvc5_headers})
b17_add_plugin(smt-cvc5 LINK b17::cvc5 ${CMAKE_DL_LIBS})
