# `cmake --install` and the .deb. Every path inside is relative, so the whole may be moved.
# Plugins and data are installed by the functions that declare them.

set_target_properties(b17c PROPERTIES INSTALL_RPATH "$ORIGIN/../lib;$ORIGIN/../lib/b17/runtime")
set_target_properties(b17 PROPERTIES INSTALL_RPATH "$ORIGIN/b17/runtime")
install(TARGETS b17c b17 b17-headers EXPORT b17Targets
        RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(DIRECTORY docs/ DESTINATION share/doc/b17c)
install(FILES editors/neovim/b17.lua DESTINATION share/b17/neovim)
install(PROGRAMS scripts/slurm DESTINATION bin RENAME b17c-slurm)

# The kit, for stages that are built elsewhere.
include(CMakePackageConfigHelpers)
write_basic_package_version_file(b17ConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(DIRECTORY kernel/include/ kit/include/ kit/released/ ${PROJECT_BINARY_DIR}/include/
        DESTINATION include)
install(EXPORT b17Targets NAMESPACE b17:: DESTINATION lib/cmake/b17)
install(FILES cmake/b17Config.cmake cmake/HeadersDigest.cmake cmake/Stage.cmake
              ${PROJECT_BINARY_DIR}/b17ConfigVersion.cmake
        DESTINATION lib/cmake/b17)

# A private Z3 travels with the toolchain, and so do the C++ libraries that it was built for.
function(_b17_install_private_z3)
  file(GLOB libraries ${B17_Z3_PREFIX}/lib/libz3.so.* ${B17_Z3_PREFIX}/lib/libstdc++.so.6*
                      ${B17_Z3_PREFIX}/lib/libgcc_s.so.1)
  install(PROGRAMS ${libraries} DESTINATION lib/b17/runtime)
  install(DIRECTORY ${B17_Z3_PREFIX}/share/licenses DESTINATION share/doc/b17c OPTIONAL)
  # conda keeps a package's licence outside the prefix, and records where.
  file(GLOB records ${B17_Z3_PREFIX}/conda-meta/libz3-*.json)
  foreach(record IN LISTS records)
    file(READ ${record} json)
    string(JSON package ERROR_VARIABLE absent GET "${json}" extracted_package_dir)
    install(DIRECTORY ${package}/info/licenses/ DESTINATION share/doc/b17c/licenses/z3 OPTIONAL)
  endforeach()
endfunction()
if(B17_Z3_PREFIX)
  _b17_install_private_z3()
endif()

# b17c writes these from its real commands, so they can't go stale.
function(_b17_install_help flag folder name)
  set(file "${PROJECT_BINARY_DIR}/generated/${folder}/${name}")
  install(CODE "
    file(MAKE_DIRECTORY \"${PROJECT_BINARY_DIR}/generated/${folder}\")
    execute_process(COMMAND \"$<TARGET_FILE:b17c>\" help ${flag} OUTPUT_FILE \"${file}\"
                    COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${file} DESTINATION ${folder})
endfunction()
_b17_install_help(--man share/man/man1 b17c.1)
_b17_install_help(--bash share/bash-completion/completions b17c)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Checks, proves and runs Babel-17 programs")
set(CPACK_PACKAGE_DESCRIPTION "A small kernel, its plugins, and the kit for writing more.")
set(CPACK_PACKAGE_CONTACT "The b17c project" CACHE STRING "The package's Maintainer field")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "rustc, git, openssh-client, libboost-json1.81-dev, libfmt-dev")
include(CPack)
