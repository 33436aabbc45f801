b17_add_plugin(inputs)
