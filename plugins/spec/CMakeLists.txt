b17_add_plugin(spec)
