b17_add_plugin(gym)
