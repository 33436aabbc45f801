b17_add_plugin(project)
