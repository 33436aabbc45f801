// The files that `build --link` names, which define a program's own externs.
#pragma once

#include <string>
#include <vector>

#include "b17/support/files.hpp"
#include "emit/externs.hpp"

namespace b17::backend_rust {

class Links {
 public:
  // `list` is the flag's value: paths with commas between. Compiles the C files among them. Throws
  // UsageError if that fails, or an extern is left without a definition.
  Links(const Module& module, const std::string& list);

  const Hosting& hosting() const { return hosting_; }
  // For the linker.
  const std::vector<std::string>& objects() const { return objects_; }

 private:
  std::string compile_c(const std::string& path, const std::string& header) const;

  Hosting hosting_;
  std::vector<std::string> objects_;
  TemporaryFolder folder_;
};

}  // namespace b17::backend_rust
