// Rewriters are experiments, so nothing that one returns is taken on trust.
#include <fmt/format.h>

#include <utility>

#include "b17/errors.hpp"
#include "b17/kit/targets.hpp"
#include "b17/pipeline.hpp"

namespace b17 {
namespace {

[[noreturn]] void blame(const Rewriter& rewriter, const Module& module, std::string_view deed) {
  throw Fault(fmt::format("{}: the stage `{}` {}; mend it, or take it out of the pipeline",
                          module.source()->name, rewriter.info().name, deed));
}

void check_claims_kept(const Rewriter& rewriter, const Module& before, const Module& after) {
  for (const Item* old : before.own_items()) {
    const Item* now = old->kind == Kind::Data ? after.find_data(old->name) : after.find(old->name);
    if (now == nullptr || now->origin != Origin::Own) {
      blame(rewriter, before, fmt::format("dropped `{}`", old->name));
    }
    if (now->spec_hash != old->spec_hash) {
      blame(rewriter, before, fmt::format("changed the spec hash of `{}`", old->name));
    }
    if (old->def && !now->def) {
      blame(rewriter, before, fmt::format("dropped the def of `{}`", old->name));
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
    check_claims_kept(*rewriter, *module, *checked.module);
    module = std::move(checked.module);
  }
  return {std::move(module), std::move(diagnostics)};
}

}  // namespace b17
