b17_add_plugin(smt-process)
