# How the parts of this tree are declared. Each takes the .cpp files of its folder.
include(Precompile)

# b17_add_plugin(NAME [EXHAUSTIVE] [LINK libraries...])
# Everything below the folder but tests/. The tests link the same objects, less plugin.cpp.
# EXHAUSTIVE is for a stage that gives the language its meaning: each of its switches must name
# every enumerator and have no `default`, so that a new kind or operation breaks its build.
function(b17_add_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 arg EXHAUSTIVE "" LINK)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  list(FILTER sources EXCLUDE REGEX "^tests/|^plugin\\.cpp$")

  _b17_add_module(${name} plugins plugin.cpp)
  target_link_libraries(${name} PRIVATE ${arg_LINK})
  add_dependencies(toolchain ${name})
  set_target_properties(${name} PROPERTIES INSTALL_RPATH "$ORIGIN/../..;$ORIGIN/../runtime")
  install(TARGETS ${name} DESTINATION lib/b17/plugins)
  set(objects)
  if(sources)
    set(objects ${name}-objects)
    add_library(${objects} OBJECT ${sources})
    target_include_directories(${objects} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(${objects} PUBLIC b17 ${arg_LINK})
    set_target_properties(${objects} PROPERTIES CXX_VISIBILITY_PRESET hidden)
    target_link_libraries(${name} PRIVATE ${objects})
    b17_precompile(${objects} code)
    if(arg_EXHAUSTIVE)
      target_compile_options(${objects} PRIVATE -Werror=switch-enum
                             $<$<CXX_COMPILER_ID:Clang>:-Werror=covered-switch-default>)
    endif()
  endif()
  b17_add_tests(${name} LINK ${objects})
endfunction()

# b17_skip_plugin(NAME LACKS what [COMMANDS names...])
# In place of b17_add_plugin, so that b17c can say what to install when the plugin is asked for.
function(b17_skip_plugin name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" LACKS COMMANDS)
  message(STATUS "Leaving out the plugin ${name}, which needs ${arg_LACKS}")
  list(JOIN arg_COMMANDS "\n" commands)
  set(stem ${PROJECT_BINARY_DIR}/lib/b17/plugins/${name})
  file(REMOVE ${stem}.so)
  file(WRITE ${stem}.unbuilt "${arg_LACKS}\n${commands}\n")
  install(FILES ${stem}.unbuilt DESTINATION lib/b17/plugins)
  # Installing a library's headers is then enough to make the next build look again.
  file(GLOB ignored CONFIGURE_DEPENDS /usr/include/* /usr/local/include/*)
endfunction()

# b17_add_test_plugin(NAME sources...): a plugin that only tests load, such as a lying solver.
function(b17_add_test_plugin name)
  if(B17_TESTS)
    _b17_add_module(${name} test-plugins ${ARGN})
  endif()
endfunction()

# b17_add_tests(NAME [LINK libraries...]): tests/*.cpp as build/tests/NAME-tests.
function(b17_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" LINK)
  file(GLOB sources CONFIGURE_DEPENDS tests/*.cpp)
  if(NOT B17_TESTS OR NOT sources)
    return()
  endif()
  add_executable(${name}-tests ${sources})
  target_link_libraries(${name}-tests PRIVATE b17-testing GTest::gmock GTest::gtest_main ${arg_LINK})
  target_compile_options(${name}-tests PRIVATE -O0)
  b17_precompile(${name}-tests tests)
  set_target_properties(${name}-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  gtest_discover_tests(${name}-tests TEST_PREFIX ${name}/ DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
                       DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 900)
endfunction()

# b17_measures_memory(TEST): for a test of b17_add_tests that would otherwise measure the freed
# memory that ASan holds back. Such tests exist only once ctest runs, so it is told then.
function(b17_measures_memory test)
  string(MAKE_C_IDENTIFIER ${test} name)
  set(script ${CMAKE_CURRENT_BINARY_DIR}/${name}.cmake)
  file(CONFIGURE OUTPUT ${script} CONTENT "set_tests_properties(${test} PROPERTIES
    ENVIRONMENT_MODIFICATION ASAN_OPTIONS=path_list_append:quarantine_size_mb=1)\n")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${script})
endfunction()

# b17_add_data(FOLDER NAME): makes a folder what data_path(NAME) gives, here and installed.
function(b17_add_data folder name)
  cmake_path(ABSOLUTE_PATH folder)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/b17)
  file(CREATE_LINK ${folder} ${PROJECT_BINARY_DIR}/share/b17/${name} SYMBOLIC)
  install(DIRECTORY ${folder}/ DESTINATION share/b17/${name} USE_SOURCE_PERMISSIONS)
endfunction()

function(_b17_add_module name folder)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE b17)
  b17_precompile(${name} code)
  set_target_properties(${name} PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/b17/${folder})
endfunction()

# The host and all plugins, without the tests.
add_custom_target(toolchain)
