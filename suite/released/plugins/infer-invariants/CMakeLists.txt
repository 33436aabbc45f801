# A part of the checkout, and also a project of its own that needs only an installed b17c.
cmake_minimum_required(VERSION 3.25)

if(NOT COMMAND b17_add_plugin)
  project(infer-invariants CXX)
  find_package(b17 REQUIRED)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  b17_add_stage(infer-invariants ${sources})
  return()
endif()

b17_add_plugin(infer-invariants)
if(B17_TESTS)
  add_test(NAME infer-invariants/Kit.BuildsItOutsideTheTree
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tests/outside ${PROJECT_BINARY_DIR})
  set_tests_properties(infer-invariants/Kit.BuildsItOutsideTheTree PROPERTIES TIMEOUT 900
    ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CMAKE_GENERATOR=${CMAKE_GENERATOR}")
endif()
