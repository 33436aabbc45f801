# libb17.so holds the kernel and the kit. One library starts faster than two, and `b17::b17` is
# all that a plugin links.
find_package(yaml-cpp REQUIRED)

set(headers ${PROJECT_SOURCE_DIR}/kernel/include ${PROJECT_SOURCE_DIR}/kit/include
            ${PROJECT_SOURCE_DIR}/kit/released)
b17_headers_digest(digest ${headers})
configure_file(headers_digest.hpp.in ${PROJECT_BINARY_DIR}/include/b17/headers_digest.hpp)

add_library(b17-headers INTERFACE)
target_include_directories(b17-headers INTERFACE
  "$<BUILD_INTERFACE:${headers};${PROJECT_BINARY_DIR}/include>" $<INSTALL_INTERFACE:include>)
target_link_libraries(b17-headers INTERFACE Boost::json fmt::fmt Threads::Threads)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(b17 SHARED ${sources})
target_include_directories(b17 PRIVATE src)
target_link_libraries(b17 PUBLIC b17-headers PRIVATE yaml-cpp ${CMAKE_DL_LIBS})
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
  add_subdirectory(tests/plugins)
  b17_add_tests(kernel)
  add_dependencies(kernel-tests b17c kernel-tools kernel-rewriter)
  add_test(NAME kernel/Install.MovesAndBuildsTheExampleStage
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tests/install ${PROJECT_BINARY_DIR})
  add_test(NAME kernel/Install.BuildsTheReleasedPlugins
           COMMAND ${PROJECT_SOURCE_DIR}/suite/released/plugins/run ${PROJECT_BINARY_DIR})
  add_test(NAME kernel/Kinds.ANewOneBreaksEachStageThatMustKnowIt
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tests/trial_kinds ${PROJECT_BINARY_DIR})
  set_tests_properties(kernel/Install.MovesAndBuildsTheExampleStage
                       kernel/Install.BuildsTheReleasedPlugins PROPERTIES TIMEOUT 900
    ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CMAKE_GENERATOR=${CMAKE_GENERATOR}")
endif()
