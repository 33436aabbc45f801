b17_add_plugin(checker EXHAUSTIVE)
