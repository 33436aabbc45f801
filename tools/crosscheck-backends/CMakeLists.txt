b17_add_plugin(crosscheck-backends)
b17_add_test_plugin(faulty-executor tests/faulty/executor.cpp)
b17_add_test_plugin(faulty-goals tests/faulty/goals.cpp)
b17_add_test_plugin(faulty-lower tests/faulty/lowerer.cpp)
