b17_add_plugin(parser-infix)
