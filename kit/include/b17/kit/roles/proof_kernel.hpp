// The role of a proof assistant, whose kernel checks a proof of each problem that it accepts.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "b17/query.hpp"
#include "b17/report.hpp"
#include "b17/stage.hpp"

namespace b17 {

struct KernelOptions {
  unsigned jobs = 0;                       // 0: one for each core
  std::optional<std::string> keep_folder;  // where to leave the theorems, as files that run alone
  std::function<void(std::size_t done, std::size_t total)> progress;
};

struct KernelVerdict {
  bool accepted = false;
  std::string theorem;  // its name in the files that are kept
  std::string reason;   // if it was not accepted, why, in a few words
};

class ProofKernel : public Stage {
 public:
  static constexpr std::string_view kRole = "proof-kernel";
  // The stage's name, the assistant's version and the digest of its program, for the report. Throws
  // UsageError, saying what to install, if it can't be run.
  virtual Report::StageDigest identify() = 0;
  // A verdict for each problem: do its assumptions imply its claim? One with a quantifier is never
  // accepted. Starting is slow and equal problems are proved once, so pass all in one call.
  virtual std::vector<KernelVerdict> check(const std::vector<const smt::Query*>& problems,
                                           const KernelOptions& options) = 0;
};

}  // namespace b17
