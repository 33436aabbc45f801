b17_add_tests(suite)
