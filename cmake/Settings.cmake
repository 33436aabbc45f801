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
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                    -fvisibility-inlines-hidden $<$<BOOL:${B17_WERROR}>:-Werror>)
# Clang 19 blames the caller of std::stable_sort for what libstdc++ 12 uses inside it.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
# The proof cache knows a plugin by its build ID.
add_link_options(LINKER:--build-id=sha1 LINKER:--as-needed)

# That prefix's Z3 needs the newer libstdc++ beside it, which only the executable can bring in.
if(B17_Z3_PREFIX)
  set(CMAKE_BUILD_RPATH ${B17_Z3_PREFIX}/lib)
endif()

find_package(Boost 1.81 REQUIRED COMPONENTS filesystem json program_options)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
if(B17_TESTS)
  find_package(GTest REQUIRED)
  include(GoogleTest)
  enable_testing()
endif()
