b17_add_plugin(recheck)
