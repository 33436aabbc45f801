b17_add_plugin(goals EXHAUSTIVE)
