// The role that knows which specs and lemmas a person has signed.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "b17/diagnostics.hpp"
#include "b17/module.hpp"
#include "b17/stage.hpp"

namespace b17 {

struct SignatureStatus {
  const Item* spec = nullptr;  // in an audit, also a lemma
  bool is_signed = false;
  std::string detail;  // who signed it; or why it counts as unsigned, and what to do

  bool was_signed = false;            // in some form, if not as it now reads
  bool has_other_names = false;       // it differs from what was signed in its names alone
  std::vector<std::string> changes;   // since it was signed, as notes for a diagnostic
  std::optional<Diagnostic> warning;  // about a signature that counts
};

// A lemma that was signed, and that its module no longer has.
struct LostLemma {
  std::string name;
  Diagnostic error;
};

// What a manifest says that a module exports. With no list, that is every public spec, pure fn and
// constant.
using Exports = std::optional<std::vector<std::string>>;
bool is_exported(const Exports& exports, Term declaration);

struct SignatureAudit {
  std::vector<SignatureStatus> statuses;  // of all the module's own items that can be signed
  std::vector<LostLemma> lost;
  // The same for specs, functions and constants. Their callers fail without them, so no check does.
  std::vector<LostLemma> removed = {};

  // The statuses of what needs a signature: the exports, and each lemma that has ever had one.
  // A pure fn or a constant needs none of its own if the contract of one of those reaches it.
  std::vector<SignatureStatus> required(const Exports& exports) const;
  // What `--require-signed` reports: an error for each that lacks it, and the warnings.
  Diagnostics diagnostics(const Exports& exports) const;
};

class Signatures : public Stage {
 public:
  static constexpr std::string_view kRole = "signatures";
  // For each of the module's own specs; if it has no items, for each of those that it uses. Given
  // an allowed-signers file, here or in the pipeline, only a signature by a key in it counts.
  virtual std::vector<SignatureStatus> status(
      const Module& module, const std::optional<std::string>& allowed_signers) const = 0;
  // Covers lemmas too. By default none is signed.
  virtual SignatureAudit audit(const Module& module,
                               const std::optional<std::string>& allowed_signers) const;
  // For these specs of the modules that it uses. By default none is signed.
  virtual std::vector<SignatureStatus> status_of_used(
      const Module& module, const std::vector<const Item*>& specs,
      const std::optional<std::string>& allowed_signers) const;
};

}  // namespace b17
