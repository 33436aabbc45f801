if(B17_TESTS)
  add_test(NAME editors/vscode COMMAND npm test WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/vscode)
endif()
