# Three small routines are all that is used, so they are linked in and nothing more is loaded.
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.81 REQUIRED COMPONENTS context)

b17_add_plugin(interp EXHAUSTIVE LINK Boost::context)
