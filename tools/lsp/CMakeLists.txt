b17_add_plugin(lsp)

if(B17_TESTS)
  foreach(part protocol proofs names neovim)
    add_test(NAME lsp/${part} COMMAND python3 -B -m unittest test_${part}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/tests)
    set_tests_properties(lsp/${part} PROPERTIES TIMEOUT 600
                         ENVIRONMENT B17C=${PROJECT_BINARY_DIR}/bin/b17c)
  endforeach()
endif()
