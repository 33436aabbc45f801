# Every build compiles the targets, and its tests replay what they once found. Only a build with
# libFuzzer's counters links the fuzzer.
add_library(fuzz-objects OBJECT arguments.cpp checker.cpp infix.cpp mutator.cpp parser.cpp
                                promises.cpp proof_mutator.cpp proofs.cpp)
target_include_directories(fuzz-objects PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
add_library(fuzz OBJECT entry.cpp)
foreach(objects fuzz fuzz-objects)
  target_link_libraries(${objects} PUBLIC b17)
  b17_precompile(${objects} code)
endforeach()
b17_add_tests(fuzz LINK fuzz-objects)

if(B17_SANITIZE MATCHES fuzzer)
  add_executable(b17-fuzz)
  target_link_libraries(b17-fuzz PRIVATE fuzz fuzz-objects)
  target_link_options(b17-fuzz PRIVATE -fsanitize=fuzzer)
  add_dependencies(b17-fuzz parser parser-infix checker lower goals settle interp recheck smt-z3)
endif()
