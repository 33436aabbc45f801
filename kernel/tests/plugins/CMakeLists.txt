# Plugins that only the kernel's tests load.
b17_add_test_plugin(kernel-tools tools.cpp)
b17_add_test_plugin(kernel-rewriter rewriter.cpp)
