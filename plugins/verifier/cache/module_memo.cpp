#include "cache/module_memo.hpp"

#include <fmt/core.h>

#include <string>

#include "b17/stages/front.hpp"
#include "b17/support/digest.hpp"

namespace b17::verifier {
namespace {

std::string module_key(const Session& session, const Module& module) {
  std::string parts =
      fmt::format("module {} {}", static_cast<int>(module.subset()), session.identity);
  parts += identity_of(session.pipeline.get<Parser>().info()) +
           identity_of(session.pipeline.get<Checker>().info());
  if (module.subset() == Subset::Two) {
    for (const StageInfo& parser : session.pipeline.infos(InfixParser::kRole))
      parts += identity_of(parser);
  }
  const Tree* last = nullptr;
  for (const Item& item : module.items()) {
    const Tree& tree = item.declaration.tree();
    if (&tree == last) continue;
    last = &tree;
    parts += fmt::format(" {} {} {}", static_cast<int>(item.origin),
                         static_cast<int>(tree.subset()), key_digest(tree.source()->text));
  }
  return key_digest(parts);
}

}  // namespace

std::optional<Verification> recall_module(const Session& session, const ModulePtr& module) {
  ProofCache& cache = session.dispatcher.cache();
  const auto hit = cache.is_enabled() ? cache.find(module_key(session, *module)) : std::nullopt;
  if (!hit || !hit->from_earlier_run) return std::nullopt;
  const GoalResult proved{.verdict = Verdict::Proved, .cached = true};
  return Verification{
      .module = module, .goals = std::vector(std::stoul(hit->value), proved), .verified = true};
}

void remember_module(const Session& session, const Verification& verification) {
  ProofCache& cache = session.dispatcher.cache();
  const bool is_clean = verification.verified && verification.diagnostics.empty();
  if (!cache.is_enabled() || !is_clean || !verification.trusted) return;
  cache.store(module_key(session, *verification.module), std::to_string(verification.goals.size()));
}

}  // namespace b17::verifier
