b17_add_plugin(signatures)
