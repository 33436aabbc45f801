find_package(spdlog REQUIRED)
find_package(yaml-cpp REQUIRED)
pkg_check_modules(GMP REQUIRED IMPORTED_TARGET gmp)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(b17 SHARED ${sources})
target_include_directories(b17 PUBLIC include PRIVATE src)
target_link_libraries(b17
  PUBLIC Boost::json fmt::fmt Threads::Threads
  PRIVATE Boost::filesystem Boost::program_options PkgConfig::GMP PkgConfig::SODIUM spdlog::spdlog
          yaml-cpp ${CMAKE_DL_LIBS})
target_link_options(b17 PRIVATE LINKER:-Bsymbolic-functions)
add_dependencies(toolchain b17)

if(B17_TESTS)
  add_library(b17-testing INTERFACE)
  target_include_directories(b17-testing INTERFACE testing/include)
  target_link_libraries(b17-testing INTERFACE b17)
endif()
