#include "assurance.hpp"

#include <fmt/format.h>

#include <cstddef>
#include <cstdio>
#include <string>
#include <vector>

#include "b17/kit/targets.hpp"
#include "b17/pipeline.hpp"
#include "b17/support/log.hpp"
#include "b17/support/text.hpp"

namespace b17::backend_rust {
namespace {

constexpr std::size_t kMostWarnings = 20;
constexpr std::size_t kLongestGoal = 200;

ModulePtr rewritten(Pipeline& pipeline, const ModulePtr& module) {
  const Checked checked = rewrite_module(pipeline, module);
  if (checked.module) return checked.module;
  for (const Diagnostic& diagnostic : checked.diagnostics) {
    std::fputs(print(diagnostic).c_str(), stderr);
  }
  throw UsageError(
      fmt::format("a rewriter refuses {}, so no Rust was written", module->source()->name));
}

std::string one_line(const Diagnostic& diagnostic) {
  const Position& at = diagnostic.span.position;
  std::string line = fmt::format("{}:{}:{}: {}: {}", diagnostic.source->name, at.line, at.column,
                                 diagnostic.code, readable_message(diagnostic));
  if (diagnostic.proof) {
    line +=
        fmt::format("; in {}: {}", diagnostic.node.substr(0, diagnostic.node.find_first_of("/@")),
                    shorten(diagnostic.proof->goal, kLongestGoal));
  }
  return line;
}

Verification assess_items(Pipeline& pipeline, const ModulePtr& module, Scope scope, unsigned jobs,
                          bool is_quick) {
  std::vector<const Item*> items;
  for (const Item& item : module->items()) {
    const bool in_scope =
        scope == Scope::OwnItems ? item.origin == Origin::Own : item.origin != Origin::Core;
    if (in_scope) items.push_back(&item);
  }
  // A project may come with a proof cache, and what that says must not remove a check.
  Verification verification =
      pipeline.get<Verifier>().verify(module, {.solving = {.jobs = jobs, .use_cache = false},
                                               .items = items,
                                               .assess = true,
                                               .explain = false,
                                               .quick = is_quick});
  if (!verification.trusted) throw Fault("a goal is disputed or in error; run `b17c verify`");
  return verification;
}

}  // namespace

Verification assess(const Invocation& invocation, const ModulePtr& module, Scope scope) {
  return assess_items(invocation.pipeline, rewritten(invocation.pipeline, module), scope,
                      invocation.jobs, false);
}

Checks quickly_proved_checks(Pipeline& pipeline, const ModulePtr& module) {
  return proved_checks(pipeline, assess_items(pipeline, module, Scope::WholeProgram, 1, true));
}

Checks proved_checks(Pipeline& pipeline, const Verification& verification) {
  Checks checks(verification);
  if (auto* evaluator = pipeline.find<Evaluator>())
    checks.compute_tables(verification.module, *evaluator);
  return checks;
}

void warn_of_unproved(const Verification& verification) {
  std::size_t count = 0;
  for (const Diagnostic& diagnostic : verification.diagnostics) {
    if (diagnostic.severity != Severity::Error) continue;
    if (++count <= kMostWarnings) log_warning(one_line(diagnostic));
  }
  if (count > kMostWarnings) log_warning(fmt::format("and {} more", count - kMostWarnings));
  std::vector<std::string> assumed;
  if (verification.report) assumed = verification.report->externs;
  std::erase_if(assumed, [](const std::string& name) { return name.starts_with("std."); });
  if (assumed.empty()) return;
  log_warning(fmt::format("the proofs assume {}: {}", count_of(assumed.size(), "extern"),
                          join(assumed, ", ")));
}

}  // namespace b17::backend_rust
