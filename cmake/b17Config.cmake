# What find_package(b17) gives: the targets b17::b17 and b17::b17c, and b17_add_stage.
include(CMakeFindDependencyMacro)
find_dependency(Boost 1.81 COMPONENTS json)
find_dependency(fmt)
find_dependency(Threads)

include(${CMAKE_CURRENT_LIST_DIR}/b17Targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/HeadersDigest.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Stage.cmake)
