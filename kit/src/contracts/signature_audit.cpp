#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "b17/kit/contracts.hpp"
#include "b17/kit/roles/signatures.hpp"
#include "b17/views.hpp"

namespace b17 {

bool is_exported(const Exports& exports, Term declaration) {
  if (exports) return std::ranges::count(*exports, view::Item(declaration).name.text()) > 0;
  const bool is_pure =
      declaration.kind() == Kind::GhostFn && declaration.head().text() != keyword(Kind::GhostFn);
  return (is_pure || is_one_of(declaration.kind(), Kind::Spec, Kind::FnItem)) &&
         !view::is_marked(declaration, "private");
}

std::vector<SignatureStatus> SignatureAudit::required(const Exports& exports) const {
  std::vector<SignatureStatus> wanted;
  for (const SignatureStatus& status : statuses) {
    // Nothing need call a theorem, so nothing else would notice that it was weakened.
    const bool is_theorem = status.spec->kind == Kind::Lemma && status.was_signed;
    // An assumption is behind no proof, so only a reader can vouch for it.
    // And the host calls `main`, whatever a manifest lists.
    if (is_theorem || status.spec->is_extern || status.spec->is_main ||
        is_exported(exports, status.spec->declaration))
      wanted.push_back(status);
  }
  if (exports) return wanted;
  std::unordered_set<const Item*> covered;
  for (const SignatureStatus& status : wanted) {
    if (status.spec->kind == Kind::GhostFn && !status.is_signed) continue;
    for (const Item* definition : definitions_behind(*status.spec)) covered.insert(definition);
  }
  std::erase_if(wanted, [&](const SignatureStatus& status) {
    return status.spec->kind == Kind::GhostFn && !status.is_signed && covered.contains(status.spec);
  });
  return wanted;
}

Diagnostics SignatureAudit::diagnostics(const Exports& exports) const {
  Diagnostics found;
  for (const LostLemma& lemma : lost) found.push_back(lemma.error);
  for (SignatureStatus& status : required(exports)) {
    if (status.warning) found.push_back(std::move(*status.warning));
    if (status.is_signed) continue;
    const Item& item = *status.spec;
    found.push_back(diagnostic_at(
        item.declaration, "E-UNSIGNED",
        fmt::format("the {} `{}` is not signed", kind_word(item), item.name), status.detail));
    found.back().notes = std::move(status.changes);
  }
  return found;
}

SignatureAudit Signatures::audit(const Module& module,
                                 const std::optional<std::string>& allowed_signers) const {
  SignatureAudit found{.statuses = status(module, allowed_signers)};
  std::erase_if(found.statuses,
                [](const SignatureStatus& each) { return each.spec->origin != Origin::Own; });
  for (const Item* item : module.own_items()) {
    if (item->kind == Kind::Spec || !is_signable(*item)) continue;
    found.statuses.push_back({item, false, "the pipeline's `signatures` stage knows only specs"});
  }
  return found;
}

std::vector<SignatureStatus> Signatures::status_of_used(
    const Module& /*module*/, const std::vector<const Item*>& specs,
    const std::optional<std::string>& /*allowed_signers*/) const {
  std::vector<SignatureStatus> statuses;
  statuses.reserve(specs.size());
  for (const Item* spec : specs) statuses.push_back({.spec = spec});
  return statuses;
}

}  // namespace b17
