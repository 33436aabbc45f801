// Rewriters are experiments, so nothing that one returns is taken on trust.
#include <fmt/format.h>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "b17/errors.hpp"
#include "b17/kit/erasure.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/kit/targets.hpp"
#include "b17/pipeline.hpp"
#include "b17/support/text.hpp"

namespace b17 {
namespace {

constexpr std::size_t kLongestQuote = 80;

[[noreturn]] void blame(const Rewriter& rewriter, const Module& module, std::string_view deed) {
  throw Fault(fmt::format("{}: the stage `{}` {}; mend it, or take it out of the pipeline",
                          module.source()->name, rewriter.info().name, deed));
}

const Item* namesake_in(const Module& module, const Item& item) {
  return item.kind == Kind::Data ? module.find_data(item.name) : module.find(item.name);
}

// What was done to an item beyond a change to its proof, if anything.
std::optional<std::string> forbidden_change(const Module& before, const Item& old,
                                            const Module& after) {
  const Item* now = namesake_in(after, old);
  if (now == nullptr || now->origin != Origin::Own) return fmt::format("dropped `{}`", old.name);
  if (now->spec_hash != old.spec_hash) {
    return fmt::format("changed the spec hash of `{}`", old.name);
  }
  // A hash leaves out the names of constructors and fields, which runtime code refers to.
  if (old.kind == Kind::Data && print(old.declaration) != print(now->declaration)) {
    return fmt::format("changed the names in the data type `{}`", old.name);
  }
  if (!old.def && !now->def) return std::nullopt;
  if (!now->def) return fmt::format("dropped the def of `{}`", old.name);
  if (!old.def) return fmt::format("added a def of `{}`, which is runtime code", old.name);
  const std::optional<Term> change = first_runtime_change(before, old, after, *now);
  if (!change) return std::nullopt;
  return fmt::format("changed the runtime code of `{}`, at `{}`", old.name,
                     shorten(show(*change), kLongestQuote));
}

// Other commands run the text as it was written, so what is proved must be that same program.
void check_only_proofs_changed(const Rewriter& rewriter, const Module& before,
                               const Module& after) {
  if (after.name() != before.name()) blame(rewriter, before, "renamed the module");
  for (const Item* old : before.own_items()) {
    if (const auto deed = forbidden_change(before, *old, after)) blame(rewriter, before, *deed);
  }
  for (const Item* item : after.own_items()) {
    if (item->kind == Kind::Spec && namesake_in(before, *item) == nullptr) {
      blame(rewriter, before, fmt::format("added the spec `{}`", item->name));
    }
  }
}

}  // namespace

Checked rewrite_module(Pipeline& pipeline, ModulePtr module) {
  Diagnostics diagnostics;
  for (Rewriter* rewriter : pipeline.all<Rewriter>()) {
    Rewritten rewritten = rewriter->rewrite(module);
    diagnostics.insert(diagnostics.end(), rewritten.diagnostics.begin(),
                       rewritten.diagnostics.end());
    if (has_errors(diagnostics)) return {nullptr, std::move(diagnostics)};
    if (!rewritten.text) continue;

    Checked checked = check_variant(pipeline, *module, std::move(*rewritten.text));
    if (!checked.module) {
      const Diagnostic& first = checked.diagnostics.at(0);
      blame(*rewriter, *module,
            fmt::format("broke the module ({}: {})", first.code, first.message));
    }
    check_only_proofs_changed(*rewriter, *module, *checked.module);
    module = std::move(checked.module);
  }
  return {std::move(module), std::move(diagnostics)};
}

}  // namespace b17
