find_package(spdlog REQUIRED)
find_package(yaml-cpp REQUIRED)
pkg_check_modules(GMP REQUIRED IMPORTED_TARGET gmp)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(b17 SHARED ${sources})
target_include_directories(b17
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>
  PRIVATE src)
target_link_libraries(b17
  PUBLIC Boost::json fmt::fmt Threads::Threads
  PRIVATE PkgConfig::GMP PkgConfig::SODIUM spdlog::spdlog yaml-cpp ${CMAKE_DL_LIBS})
target_link_options(b17 PRIVATE LINKER:-Bsymbolic-functions)
b17_precompile(b17 code)
add_library(b17::b17 ALIAS b17)

file(GLOB sources CONFIGURE_DEPENDS host/*.cpp)
add_executable(b17c ${sources})
target_include_directories(b17c PRIVATE src)
target_link_libraries(b17c PRIVATE b17 Boost::program_options)
b17_precompile(b17c code)
add_dependencies(toolchain b17c)

if(B17_TESTS)
  add_library(b17-testing STATIC testing/paths.cpp testing/testing.cpp)
  target_include_directories(b17-testing PUBLIC testing/include PRIVATE src)
  target_link_libraries(b17-testing PUBLIC b17)
  set_source_files_properties(testing/paths.cpp PROPERTIES
                              COMPILE_DEFINITIONS B17_CHECKOUT="${PROJECT_SOURCE_DIR}")
  b17_precompile(b17-testing code)
  add_subdirectory(tests/plugins)
  b17_add_tests(kernel)
  add_dependencies(kernel-tests b17c)
  add_test(NAME kernel/Install.MovesAndBuildsTheExampleStage
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tests/install ${PROJECT_BINARY_DIR})
  set_tests_properties(kernel/Install.MovesAndBuildsTheExampleStage PROPERTIES TIMEOUT 900
    ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CMAKE_GENERATOR=${CMAKE_GENERATOR}")
endif()
