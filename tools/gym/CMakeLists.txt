b17_add_plugin(gym)
b17_add_data(${PROJECT_SOURCE_DIR}/suite/accept tasks-b17)
b17_add_data(${PROJECT_SOURCE_DIR}/suite/b17-1/accept tasks-b17-1)
b17_add_data(${PROJECT_SOURCE_DIR}/suite/cost tasks-cost)
b17_add_data(${PROJECT_SOURCE_DIR}/suite/repositories tasks-repositories)
b17_add_data(${PROJECT_SOURCE_DIR}/bench/baselines tasks-dafny)

# Records name the toolchain's commit, and an installed one has no checkout to ask.
install(CODE "
  execute_process(COMMAND git describe --always --dirty --abbrev=40 --exclude=*
                  WORKING_DIRECTORY \"${PROJECT_SOURCE_DIR}\" ERROR_QUIET OUTPUT_VARIABLE commit)
  file(WRITE \"${CMAKE_CURRENT_BINARY_DIR}/commit\" \"\${commit}\")")
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/commit DESTINATION share/b17)

b17_add_test_plugin(planted-judge tests/planted/judge.cpp)
if(TARGET gym-tests)
  add_dependencies(gym-tests planted-judge)
  b17_measures_memory(gym/Faults.ACrashOrAHoardCostsOnlyItsOwnReply)
endif()
