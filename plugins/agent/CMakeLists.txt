b17_add_plugin(agent)
b17_add_data(manual manual)
