b17_add_plugin(backend-rust)
b17_add_data(runtime rust)
