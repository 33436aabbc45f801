// Prints the files' results as they come, and at the end what spans all files.
#pragma once

#include <cstddef>

#include "b17/errors.hpp"
#include "b17/support/json.hpp"
#include "command/file_result.hpp"

namespace b17::verifier {

class VerifyOutput {
 public:
  explicit VerifyOutput(const VerifyFlags& flags) : flags_(flags) {}

  void add(const json::object& result);
  Exit finish();
  void print_summary(const json::string& summary) const;

 private:
  const VerifyFlags& flags_;
  Exit exit_ = Exit::Success;
  std::size_t files_ = 0;
  json::array diagnostics_;  // JSON diagnostics, or one SARIF log for each file
  json::array reports_;
  json::array records_;
};

}  // namespace b17::verifier
