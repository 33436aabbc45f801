// All that a signer is shown of some modules.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "b17/stages/verifier.hpp"
#include "b17/support/json.hpp"
#include "command/files.hpp"
#include "review/evidence.hpp"

namespace b17::spec::review {

enum class Standing : std::uint8_t {
  Void,  // it was signed, and that signature no longer counts
  Unsigned,
  Optional,  // unsigned, and `--require-signed` doesn't ask for it
  Signed,
};
std::string_view name_of(Standing standing);

struct Sheet {
  const Item* item = nullptr;
  SignatureStatus signature;
  Standing standing = Standing::Unsigned;
  Evidence evidence;

  bool needs_signing() const;
  bool needs_attention() const { return needs_signing() || !evidence.findings.empty(); }
};

struct Chapter {
  ModulePtr module;
  std::vector<Sheet> sheets;
  std::vector<LostLemma> lost;  // signed items of any kind that are gone
  Diagnostics lock_errors;
};

// `MODULE.NAME`.
std::string full_name(const Chapter& chapter, const Sheet& sheet);

struct DossierRequest {
  SolvingOptions solving;
  std::optional<std::string> allowed_signers;
  bool is_brief = true;
};

struct Dossier {
  DossierRequest request;
  std::vector<Chapter> chapters;
};

// It has a sheet for each public spec, law, pure fn and constant, and for all else that needs a
// signature or once had one.
Dossier compile_dossier(Pipeline& pipeline, const Modules& modules, const DossierRequest& request);

// `2 of 5 items need attention`.
std::string headline(const Dossier& dossier);
// `[{module, item, signature, findings, undecided, needs_attention}]`.
json::array overview(const Dossier& dossier);

}  // namespace b17::spec::review
