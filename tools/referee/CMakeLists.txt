b17_add_plugin(referee)
