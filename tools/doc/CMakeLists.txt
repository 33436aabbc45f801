b17_add_plugin(doc)
