#include "check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>
#include <vector>

#include "b17/kit/formats.hpp"
#include "b17/kit/proving_flags.hpp"
#include "b17/support/text.hpp"
#include "compact.hpp"
#include "repairs.hpp"

namespace b17::agent {
namespace {

struct Findings {
  Diagnostics diagnostics;
  std::size_t goals = 0;
  Exit exit = Exit::Success;
  std::set<SourcePtr> verified;  // whole and as written
  std::string caveat;            // a line, where they are not about the whole program

  void add(Diagnostics more) {
    if (has_errors(more)) exit = std::max(exit, Exit::Rejected);
    std::ranges::move(more, std::back_inserter(diagnostics));
  }
};

void diagnose(const Session& session, const Target& target, bool repairs, Findings& findings) {
  Checked checked = check_target(session.pipeline, target);
  if (repairs && !checked.module) try_suggestions(session, target, checked.diagnostics);
  findings.add(std::move(checked.diagnostics));
  if (!checked.module) return;

  Checked rewritten = rewrite_module(session.pipeline, checked.module);
  findings.add(std::move(rewritten.diagnostics));
  if (!rewritten.module) return;

  VerifyRequest request = session.proving;
  request.every_goal = false;
  if (session.item) {
    request.items = {rewritten.module->find(*session.item)};
    findings.caveat = only_item_caveat(*session.item) + "\n";
  }
  // This proves again all that the module rests on, to name what is not proved.
  request.with_used =
      !session.item && !std::ranges::all_of(target.uses, [&](const SourcePtr& used) {
        return findings.verified.contains(used);
      });
  Verification verification = session.pipeline.get<Verifier>().verify(rewritten.module, request);
  // An edit of a rewritten module would not fit the caller's text.
  if (repairs && rewritten.module == checked.module) {
    try_steps_invariants(session, verification);
    try_loop_bounds(session, verification);
  }

  if (verification.verified && !request.items && rewritten.module == checked.module) {
    findings.verified.insert(target.source);
  }
  findings.goals += verification.goals.size();
  findings.add(std::move(verification.diagnostics));
  if (!verification.verified) findings.exit = std::max(findings.exit, Exit::Rejected);
  if (!verification.trusted) findings.exit = Exit::Untrusted;
}

// Released callers read any entry of the array as a failure, so warnings stay out of it.
Answer as_json(const Findings& findings) {
  Diagnostics errors;
  Diagnostics warnings;
  for (const Diagnostic& diagnostic : findings.diagnostics) {
    (diagnostic.severity == Severity::Error ? errors : warnings).push_back(diagnostic);
  }
  return {pretty_json(diagnostics_json(errors), 2) + "\n", findings.exit,
          compact_text(warnings, {}) + findings.caveat};
}

Answer as_compact(const Findings& findings, std::optional<std::size_t> max_chars) {
  std::string text;
  if (findings.exit == Exit::Success) {
    text = fmt::format("ok: {} proved\n", count_of(findings.goals, "goal"));
  }
  text += findings.caveat;
  if (max_chars) *max_chars -= std::min(*max_chars, text.size());
  return {text + compact_text(findings.diagnostics, {.max_chars = max_chars}), findings.exit};
}

}  // namespace

void validate(const CheckOptions& options) {
  if (options.max_chars && options.format != "compact") {
    throw UsageError("only the compact format can be cut to a length; ask for it, or for no limit");
  }
}

Answer check(const Session& session, const Input& input, const CheckOptions& options) {
  validate(options);
  Findings findings;
  std::vector<Target> targets = session.targets(input);
  if (session.item) {
    targets = targets_with_item(session.pipeline, std::move(targets), *session.item);
  }
  for (const Target& target : targets) diagnose(session, target, options.repairs, findings);
  if (options.format == "compact") return as_compact(findings, options.max_chars);
  if (options.format == "json") return as_json(findings);
  return {pretty_json(to_sarif(findings.diagnostics), 2) + "\n", findings.exit, findings.caveat};
}

}  // namespace b17::agent
