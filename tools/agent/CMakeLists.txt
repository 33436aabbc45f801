b17_add_plugin(agent)
b17_add_data(manual manual)

if(B17_TESTS)
  b17_measures_memory(agent/Serve.AThousandRequestsLeaveMemoryFlat)
  add_test(NAME agent/Serve.OfficialClient
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tests/sdk/run ${PROJECT_BINARY_DIR})
  set_tests_properties(agent/Serve.OfficialClient PROPERTIES TIMEOUT 600)
endif()
