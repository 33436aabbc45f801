// Where the toolchain's parts are. All is found from libb17.so, so the whole may be moved.

#include <dlfcn.h>

#include <filesystem>

#include "b17/errors.hpp"
#include "b17/pipeline.hpp"

namespace b17 {
namespace {

const std::filesystem::path& library_folder() {
  static const std::filesystem::path folder = [] {
    Dl_info library{};
    if (::dladdr(&folder, &library) == 0) throw Fault("libb17.so cannot find its own file");
    return std::filesystem::canonical(library.dli_fname).parent_path();
  }();
  return folder;
}

}  // namespace

std::string installed_plugin_folder() { return library_folder() / "b17/plugins"; }

std::string data_path(std::string_view relative) {
  return library_folder().parent_path() / "share/b17" / relative;
}

std::string host_path() { return library_folder().parent_path() / "bin/b17c"; }

}  // namespace b17
