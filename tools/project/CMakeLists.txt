b17_add_plugin(project)
b17_add_data(template new-project)
