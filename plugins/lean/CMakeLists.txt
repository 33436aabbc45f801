b17_add_plugin(lean)
