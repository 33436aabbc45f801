#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "b17/kit/targets.hpp"
#include "b17/support/arithmetic.hpp"
#include "b17/support/files.hpp"
#include "b17/support/random.hpp"
#include "b17/support/text.hpp"
#include "b17/views.hpp"
#include "commands.hpp"
#include "comparison.hpp"
#include "costs/programs.hpp"
#include "costs/trials.hpp"
#include "generator/generator.hpp"
#include "reduction.hpp"
#include "soundness.hpp"

namespace b17::crosscheck_backends {
namespace {

constexpr std::int64_t kDefaultPrograms = 200;
constexpr std::int64_t kMaxPrograms = 100'000'000;
constexpr std::size_t kProgramsInAModule = 250;
constexpr std::size_t kProgramsForACostedOne = 4;
constexpr std::size_t kRowsOfEachKind = 8;

const Diagnostic& first_error(const Checked& checked) {
  return *std::ranges::find(checked.diagnostics, Severity::Error, &Diagnostic::severity);
}

// The programs of one command line, in modules that can be made in any order.
class Campaign {
 public:
  explicit Campaign(const Invocation& invocation)
      : invocation_(invocation),
        pipeline_(invocation.pipeline),
        programs_(invocation.integer("count", 1, kMaxPrograms).value_or(kDefaultPrograms)),
        seed_(invocation.integer("seed", 0, kMaxI64).value_or(0)) {
    if (invocation.has("costs") && (!is_infix() || invocation.has("no-verify"))) {
      throw UsageError("--costs needs --subset 2, and can't go with --no-verify");
    }
  }

  // At least two, so that both frozen subsets have their turn.
  std::size_t modules() const {
    const std::size_t needed = (programs_ + kProgramsInAModule - 1) / kProgramsInAModule;
    return std::min(programs_, std::max<std::size_t>(needed, is_infix() ? 1 : 2));
  }

  Tally run(std::size_t unit) const {
    Tally tally;
    const std::size_t programs = (programs_ + unit) / modules();
    const std::uint64_t seed = SplitMix64(SplitMix64(seed_).next() + unit).next();
    const bool only_costs = invocation_.has("costs");
    if (!only_costs) {
      tally.counts["programs"] = static_cast<std::int64_t>(programs);
      examine(generate(unit, programs, seed), tally,
              [&](const ModulePtr& module) { exercise(module, seed, tally); });
    }
    if (is_infix() && !invocation_.has("no-verify") && tally.findings.empty()) {
      const std::size_t costed = only_costs ? programs : programs / kProgramsForACostedOne;
      const std::string text = costs::generate_module(unit * kProgramsInAModule, costed, seed);
      examine(kept(fmt::format("seed{}-{}-costs.babel", seed_, unit), text, Subset::Two), tally,
              [&](const ModulePtr& module) {
                costs::try_defs(pipeline_, module, invocation_.has("thorough"), seed, tally);
              });
    }
    return tally;
  }

  bool is_infix() const { return pipeline_.subset() == Subset::Two; }

 private:
  void examine(const Target& target, Tally& tally,
               const std::function<void(const ModulePtr&)>& try_module) const {
    const Checked checked = check_target(pipeline_, target);
    if (checked.module) {
      try_module(checked.module);
      for (Finding& finding : tally.findings) {
        if (const Item* def = checked.module->find(finding.def))
          finding.program = text_of(*checked.module, *def);
      }
    } else {
      tally.findings.push_back(
          {.kind = "rejected", .file = target.source->name, .detail = print(first_error(checked))});
    }
    // Taking a statement out of a def would change the count that it claims.
    if (invocation_.has("shrink") && !tally.findings.empty() && tally.count("costed") == 0) {
      Finding& finding = tally.findings.front();
      finding.program = reduce(pipeline_, target, [&](const Target& smaller) {
        return recurs(finding, checked, check_target(pipeline_, smaller));
      });
    }
  }

  // Whether a smaller module gives a finding of the same kind, on the same def and input.
  bool recurs(const Finding& finding, const Checked& original, const Checked& smaller) const {
    if (!original.module) {
      return !smaller.module && first_error(smaller).message == first_error(original).message;
    }
    if (!smaller.module) return false;
    const Item* def = smaller.module->find(finding.def);
    if (!finding.def.empty() && (def == nullptr || !def->def)) return false;
    if (calls_missing_def(*smaller.module)) return false;

    Tally tally;
    if (finding.kind == "unsound") {
      Soundness(pipeline_.get<Verifier>(), smaller.module, invocation_.has("thorough"), tally)
          .check(*def, {finding.arguments}, *pipeline_.get<Evaluator>().load(smaller.module));
    } else {
      Comparison comparison(pipeline_, smaller.module, tally);
      if (def != nullptr) comparison.compare(*def, {finding.arguments});
    }
    return std::ranges::count(tally.findings, finding.kind, &Finding::kind) != 0;
  }

  Target generate(std::size_t unit, std::size_t programs, std::uint64_t seed) const {
    const Subset subset = unit % 4 == 1 && !is_infix() ? Subset::Zero : pipeline_.subset();
    const std::string text = generate_module(Prelude(pipeline_, subset), programs, seed);
    return kept(fmt::format("seed{}-{}-subset{}.{}", seed_, unit, static_cast<int>(subset),
                            is_infix() ? "babel" : "b17"),
                text, subset);
  }

  Target kept(std::string name, const std::string& text, Subset subset) const {
    if (const auto folder = invocation_.text("keep")) {
      name = fmt::format("{}/{}", folder->empty() ? "." : *folder, name);
      write_atomically(name, text);
    }
    return {.source = make_source(name, text), .subset = subset};
  }

  void exercise(const ModulePtr& module, std::uint64_t seed, Tally& tally) const {
    Comparison comparison(pipeline_, module, tally);
    Soundness soundness(pipeline_.get<Verifier>(), module, invocation_.has("thorough"), tally);
    SplitMix64 seeds(seed);
    for (const Item* def : own_defs(*module)) {
      if (!def->is_public) continue;
      const auto inputs = comparison.inputs(
          *def, {kRowsOfEachKind, kRowsOfEachKind, kRowsOfEachKind, seeds.next()});
      comparison.compare(*def, inputs);
      if (!invocation_.has("no-verify")) soundness.check(*def, inputs, comparison.evaluator());
    }
  }

  std::string text_of(const Module& module, const Item& def) const {
    const Parser& parser = pipeline_.get<Parser>();
    std::vector<std::string> parts;
    for (const Term item : view::Module(module.written_tree().root()).items) {
      if (view::Item(item).name.text() != def.name) continue;
      parts.push_back(is_infix() ? std::string(item.written()) : parser.format(item, 0));
    }
    return join(parts, "\n");
  }

  const Invocation& invocation_;
  Pipeline& pipeline_;
  std::size_t programs_;
  std::uint64_t seed_;
};

Exit run_programs(const Invocation& invocation) {
  const Campaign campaign(invocation);
  const bool only_costs = invocation.has("costs");
  const std::string executors = only_costs ? "" : join(executor_names(invocation.pipeline), ", ");
  const auto summary = [&](const Tally& tally) {
    const std::string findings = count_of(tally.findings.size(), "finding");
    const std::string costs = tally.count("costed") == 0
                                  ? ""
                                  : fmt::format(
                                        "{} with a count of steps, of which {} state it exactly "
                                        "and {} of those prove, with {}; ",
                                        count_of(tally.count("costed"), "def"),
                                        tally.count("exact"), tally.count("exact_proved"),
                                        count_of(tally.count("counted_runs"), "counted run"));
    if (only_costs) return costs + findings;
    return fmt::format(
        "{}: {}, {} compared ({} ok, {} panic, {} err), {} skipped at a limit; {} verified, with "
        "{}; {}{}",
        executors, count_of(tally.count("programs"), "program"),
        count_of(tally.count("runs"), "run"), tally.count("ok"), tally.count("panic"),
        tally.count("err"), tally.count("limited"), tally.count("verified"),
        count_of(tally.count("checked_runs"), "checked run"), costs, findings);
  };
  std::vector<std::string> counts{"programs", "defs",    "runs",     "ok",          "panic",
                                  "err",      "limited", "verified", "checked_runs"};
  if (campaign.is_infix())
    counts.insert(counts.end(), {"costed", "exact", "exact_proved", "counted_runs"});
  return run_job(invocation, {.units = campaign.modules(),
                              .counts = counts,
                              .run = [&](std::size_t unit) { return campaign.run(unit); },
                              .summary = summary,
                              .otherwise = [](const Tally&) { return Exit::Success; }});
}

}  // namespace

Command programs_command() {
  Command command{"crosscheck programs", "", job_flags(), run_programs};
  command.flags.insert(
      command.flags.end(),
      {{"count", "N", "how many programs to generate (default 200)"},
       {"seed", "S", "which ones (default 0)"},
       {"keep", "DIR", "write the generated modules there"},
       {"no-verify", "", "only compare the executors"},
       {"costs", "", "only defs that state their count of steps (with --subset 2)"},
       {"shrink", "", "cut each module down to what its first finding needs"},
       {"thorough", "", "try every rung of the solvers, at seconds for each false goal"}});
  return command;
}

}  // namespace b17::crosscheck_backends
