if(B17_Z3_PREFIX)
  set(where HINTS ${B17_Z3_PREFIX}/include ${B17_Z3_PREFIX}/lib NO_DEFAULT_PATH)
endif()
find_path(z3_headers z3.h ${where} PATH_SUFFIXES z3 NO_CACHE REQUIRED)
find_library(z3_library z3 ${where} NO_CACHE REQUIRED)

file(STRINGS ${z3_headers}/z3_version.h major REGEX "define Z3_MAJOR_VERSION")
string(REGEX MATCH "[0-9]+ *$" major "${major}")
if(major LESS 5 AND NOT B17_OLD_Z3_NOTED)
  message(NOTICE "Building on ${z3_library}, which is older than Z3 5.1. A few goals that 5.1 "
                 "proves, most of them nonlinear, may stay unproved, and the tests that need 5.1 "
                 "are skipped. Set B17_Z3_PREFIX to a prefix that holds Z3 5.1 to use that.")
  set(B17_OLD_Z3_NOTED ON CACHE INTERNAL "")
endif()

add_library(b17::z3 UNKNOWN IMPORTED)
set_target_properties(b17::z3 PROPERTIES IMPORTED_LOCATION ${z3_library}
                      INTERFACE_INCLUDE_DIRECTORIES ${z3_headers})
b17_add_plugin(smt-z3 LINK b17::z3 ${CMAKE_DL_LIBS})
