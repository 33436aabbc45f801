#include "execute/linking.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "b17/errors.hpp"
#include "b17/support/descriptor.hpp"
#include "b17/support/process.hpp"
#include "b17/support/text.hpp"

namespace b17::backend_rust {

Links::Links(const Module& module, const std::string& list) {
  std::vector<std::string> others;
  for (const std::string& given : list.empty() ? std::vector<std::string>() : split(list, ',')) {
    if (given.ends_with(".rs")) {
      hosting_.rust.push_back({std::filesystem::absolute(given).string(), read_file(given)});
    } else if (given.ends_with(".c") || given.ends_with(".o") || given.ends_with(".a")) {
      open_to_read(given);
      others.push_back(std::filesystem::absolute(given).string());
    } else {
      throw UsageError(fmt::format("--link takes .rs, .c, .o and .a files, not `{}`", given));
    }
  }
  hosting_.has_c = !others.empty();
  const Layout layout(module);
  require_linked(layout, hosting_);
  if (others.empty()) return;
  const std::string header = folder_.write("externs.h", linked_c_header(layout, hosting_));
  for (const std::string& path : others) {
    objects_.push_back(path.ends_with(".c") ? compile_c(path, header) : path);
  }
}

// With the header before it, a definition of the wrong type is an error.
std::string Links::compile_c(const std::string& path, const std::string& header) const {
  std::string object = folder_ / fmt::format("{}.o", objects_.size());
  const ProcessResult result = run_process(
      {.command = {"cc", "-c", "-O2", "-fPIC", "-include", header, "-o", object, path}});
  if (result.exit_code == 0) return object;
  throw UsageError(fmt::format("cc could not compile {}:\n{}", path, trim(result.err)));
}

}  // namespace b17::backend_rust
