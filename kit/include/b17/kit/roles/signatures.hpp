// The role that knows which specs a person has signed.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "b17/module.hpp"
#include "b17/stage.hpp"

namespace b17 {

struct SignatureStatus {
  const Item* spec = nullptr;
  bool is_signed = false;
  std::string detail;  // who signed it; or why it counts as unsigned, and what to do
};

class Signatures : public Stage {
 public:
  static constexpr std::string_view kRole = "signatures";
  // For each of the module's own specs; if it has no items, for each of those that it uses. Given
  // an allowed-signers file, here or in the pipeline, only a signature by a key in it counts.
  virtual std::vector<SignatureStatus> status(
      const Module& module, const std::optional<std::string>& allowed_signers) const = 0;
};

}  // namespace b17
