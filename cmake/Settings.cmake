# Compiler settings and the layout of the build folder, which is that of an installed toolchain.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE -O2)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# Designated initialisers leave members to their defaults on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Werror=switch -Wno-missing-field-initializers
                    -fvisibility-inlines-hidden $<$<BOOL:${B17_WERROR}>:-Werror>)
# Clang 19 blames the caller of std::stable_sort for what libstdc++ 12 uses inside it.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
# Comparing kinds by order is an error in this tree. The installed kit does not pass this on.
add_compile_definitions(B17_UNORDERED_KINDS)
# The proof cache knows a plugin by its build ID.
add_link_options(LINKER:--build-id=sha1 LINKER:--as-needed)

if(B17_SANITIZE)
  add_compile_options(-fsanitize=${B17_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer
                      -O1 -g1)
  add_link_options(-fsanitize=${B17_SANITIZE})
endif()
if(B17_SANITIZE MATCHES address)
  # ASan can't see an index that is past a container's size but within its storage.
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()
if(B17_SANITIZE MATCHES fuzzer)
  # Edge counters only: a call at each comparison would slow the tests, which share this build.
  add_compile_options(-fno-sanitize-coverage=trace-cmp,indirect-calls,stack-depth)
endif()

find_program(ccache ccache NO_CACHE)
if(ccache AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  # What ccache's manual asks for with precompiled headers.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros CCACHE_DEPEND=1
                                  ${ccache})
  add_compile_options("$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endif()
if(NOT CMAKE_EXE_LINKER_FLAGS MATCHES -fuse-ld)
  find_program(mold mold NO_CACHE)
  include(CheckLinkerFlag)
  if(mold)
    check_linker_flag(CXX -fuse-ld=mold B17_MOLD_WORKS)
    add_link_options($<$<BOOL:${B17_MOLD_WORKS}>:-fuse-ld=mold>)
  endif()
endif()

if(B17_Z3_PREFIX STREQUAL "system")
  set(B17_Z3_PREFIX "")
elseif(NOT B17_Z3_PREFIX)
  set(cache $ENV{XDG_CACHE_HOME})
  if(NOT cache)
    set(cache $ENV{HOME}/.cache)
  endif()
  if(EXISTS ${cache}/b17c/z3-5.1.0/include/z3.h)
    set(B17_Z3_PREFIX ${cache}/b17c/z3-5.1.0)
  endif()
endif()
file(WRITE ${PROJECT_BINARY_DIR}/z3-prefix "${B17_Z3_PREFIX}\n")  # for the benchmarks
# That prefix's Z3 needs the newer libstdc++ beside it, which only the executable can bring in.
if(B17_Z3_PREFIX)
  set(CMAKE_BUILD_RPATH ${B17_Z3_PREFIX}/lib)
  add_link_options(LINKER:--allow-shlib-undefined)
endif()

find_package(Boost 1.81 REQUIRED COMPONENTS filesystem json program_options)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
if(B17_TESTS)
  find_package(GTest CONFIG QUIET)
  if(NOT TARGET GTest::gmock)
    message(STATUS "Leaving out the tests, which need libgtest-dev and libgmock-dev")
    set(B17_TESTS OFF)
  endif()
endif()
if(B17_TESTS)
  include(GoogleTest)
  enable_testing()
endif()
