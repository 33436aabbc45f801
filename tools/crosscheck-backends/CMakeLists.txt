b17_add_plugin(crosscheck-backends)
b17_add_test_plugin(faulty-executor tests/faulty/executor.cpp)
b17_add_test_plugin(faulty-goals tests/faulty/goals.cpp)
