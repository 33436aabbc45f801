# Both parts go into libb17.so. The kernel uses the support library, and the rest uses the kernel.
find_package(spdlog REQUIRED)
pkg_check_modules(GMP REQUIRED IMPORTED_TARGET GLOBAL gmp)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET GLOBAL libsodium)

function(_b17_add_kit_part name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  add_library(${name} OBJECT ${arg_SOURCES})
  target_include_directories(${name} PRIVATE src)
  target_link_libraries(${name} PRIVATE b17-headers ${arg_LINK})
  b17_precompile(${name} code)
  target_sources(b17 PRIVATE $<TARGET_OBJECTS:${name}>)
  target_link_libraries(b17 PRIVATE ${arg_LINK})
endfunction()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
file(GLOB support CONFIGURE_DEPENDS src/support/*.cpp)
list(REMOVE_ITEM sources ${support})
_b17_add_kit_part(b17-support SOURCES ${support}
                  LINK PkgConfig::GMP PkgConfig::SODIUM spdlog::spdlog)
_b17_add_kit_part(b17-kit SOURCES ${sources})

if(B17_TESTS)
  add_library(b17-testing STATIC testing/paths.cpp testing/testing.cpp)
  target_include_directories(b17-testing PUBLIC testing/include)
  target_link_libraries(b17-testing PUBLIC b17)
  set_source_files_properties(testing/paths.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                              COMPILE_DEFINITIONS B17_CHECKOUT="${PROJECT_SOURCE_DIR}")
  b17_precompile(b17-testing code)
  b17_add_tests(kit)
endif()
