b17_add_plugin(settle)
