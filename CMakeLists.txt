cmake_minimum_required(VERSION 3.25)
project(b17c VERSION 0.1.0 LANGUAGES CXX)

option(B17_TESTS "Build the tests, if GoogleTest is installed" ON)
option(B17_WERROR "Treat warnings as errors" OFF)
option(B17_PCH "Precompile the standard and library headers" ON)
set(B17_SANITIZE "" CACHE STRING "What to pass to -fsanitize=, such as address,undefined")
set(B17_Z3_PREFIX "" CACHE STRING
    "A prefix that holds Z3, or `system`; if empty, the one from scripts/setup if it is there")

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(Settings)
include(Targets)
include(HeadersDigest)

add_subdirectory(kernel)
add_subdirectory(kit)

# Every folder with a CMakeLists.txt takes part, so adding a plugin changes no other file.
file(GLOB parts CONFIGURE_DEPENDS plugins/*/CMakeLists.txt tools/*/CMakeLists.txt
                                  suite/CMakeLists.txt fuzz/CMakeLists.txt editors/CMakeLists.txt)
foreach(part IN LISTS parts)
  cmake_path(GET part PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

b17_add_data(config config)
b17_add_data(library library)
include(Install)
