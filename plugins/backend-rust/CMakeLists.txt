b17_add_plugin(backend-rust EXHAUSTIVE)
b17_add_data(runtime rust)
