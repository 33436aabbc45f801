// Finding and running the Rust compiler.
#pragma once

#include <string>
#include <vector>

#include "b17/report.hpp"
#include "settings.hpp"

namespace b17::backend_rust {

class Rustc {
 public:
  // Throws UsageError, which says how to get one, if there is none or it is too old.
  explicit Rustc(const Settings& settings);

  // Lets it build a program with linked files, whose code may be unsafe.
  void link_with(std::vector<std::string> objects);
  // Starts each innermost loop on a boundary of 32 bytes, if this compiler can.
  void align_loops();
  // Makes it build a shared library of this file name, whose boundary with C is unsafe.
  void make_library(const std::string& file_name);
  // The same source gives the same bytes, wherever it is built. Throws UsageError on a failure.
  void compile(const std::string& source, const std::string& binary) const;
  // All that a binary depends on besides its source.
  std::string identity() const;
  // With the digests left empty.
  Report::Backend describe() const;

 private:
  std::string version_field(const std::string& name) const;

  std::string path_;
  std::string version_;  // what `rustc -vV` prints
  std::vector<std::string> flags_;
  std::vector<std::string> objects_;
};

}  // namespace b17::backend_rust
