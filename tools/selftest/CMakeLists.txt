b17_add_plugin(selftest)
b17_add_data(${PROJECT_SOURCE_DIR}/suite/self self)
