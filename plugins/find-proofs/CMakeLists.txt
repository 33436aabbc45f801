b17_add_plugin(find-proofs)
