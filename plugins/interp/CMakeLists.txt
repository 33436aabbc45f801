b17_add_plugin(interp)
