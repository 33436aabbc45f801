find_package(SQLite3 REQUIRED)
b17_add_plugin(verifier LINK SQLite::SQLite3)
