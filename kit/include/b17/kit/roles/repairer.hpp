// The role that finds repairs: edits that were tried, and remove a diagnostic without adding one.
#pragma once

#include <string_view>

#include "b17/kit/targets.hpp"
#include "b17/stage.hpp"
#include "b17/stages/verifier.hpp"

namespace b17 {

// Both fill in Diagnostic::repairs.
class Repairer : public Stage {
 public:
  static constexpr std::string_view kRole = "repairer";
  // For what `check_target` said of a target that fails tier 0.
  virtual void repair_errors(const Target& target, Diagnostics& diagnostics) = 0;
  // For unproved goals. It proves as `request` says.
  virtual void repair_proofs(const VerifyRequest& request, Verification& verification) = 0;
};

}  // namespace b17
