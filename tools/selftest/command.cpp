#include "command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "b17/stages/front.hpp"
#include "b17/stages/running.hpp"
#include "b17/support/files.hpp"
#include "b17/support/json.hpp"
#include "b17/support/text.hpp"
#include "checks.hpp"

namespace b17::selftest {
namespace {

constexpr int kFormatVersion = 1;
constexpr std::size_t kFindingsShown = 5;

std::vector<CheckResult> run_checks(const Setup& setup) {
  Pipeline& pipeline = setup.pipeline;
  const ModulePtr functions = load_programs(pipeline, "functions.b17").front();
  const ModulePtr arithmetic = load_programs(pipeline, "arithmetic.b17").front();
  std::vector<CheckResult> results = {
      check_proofs(setup, "the small functions prove", functions),
      check_twins(setup, *functions),
      check_strategies(setup),
      check_proofs(setup, "the arithmetic proves", arithmetic),
      check_proofs(setup, "the settler's rules prove",
                   load_programs(pipeline, "settle_rules.b17").front()),
      check_proofs(setup, "the core library proves",
                   pipeline.get<Checker>().core_library(pipeline.subset())),
      check_axioms(setup),
      check_loopholes(setup)};
  // A pipeline that can't run programs has no executor to doubt.
  if (pipeline.names(Evaluator::kRole).empty() && pipeline.names(Executor::kRole).empty()) {
    return results;
  }
  results.insert(results.end(), {check_assumptions(setup, functions), check_runs(setup, functions),
                                 check_arithmetic(setup, arithmetic)});
  return results;
}

Exit gravity_of(const CheckResult& result) {
  Exit gravest = Exit::Success;
  for (const Finding& finding : result.findings) gravest = std::max(gravest, finding.severity);
  return gravest;
}

std::string_view status_name(Exit severity) {
  if (severity == Exit::Success) return "ok";
  return severity == Exit::Rejected ? "degraded" : "wrong";
}

std::string to_text(const std::vector<CheckResult>& results, Exit severity) {
  std::string text;
  for (const CheckResult& result : results) {
    text += fmt::format("{:<9}{} ({})\n", status_name(gravity_of(result)), result.name,
                        count_of(result.cases, "case"));
    const std::size_t shown = std::min(result.findings.size(), kFindingsShown);
    for (std::size_t i = 0; i < shown; ++i) {
      text += fmt::format("{:11}{}\n", "", result.findings[i].text);
    }
    if (shown < result.findings.size()) {
      text += fmt::format("{:11}and {} more\n", "", result.findings.size() - shown);
    }
  }
  if (severity == Exit::Success) return text + "The pipeline passes.\n";
  return text +
         (severity == Exit::Rejected
              ? "No stage gave a wrong answer, but the pipeline can do less than it should.\n"
              : "Do not trust this pipeline: a stage gave a wrong answer.\n");
}

json::object to_json(const std::vector<CheckResult>& results, Exit severity) {
  json::array checks;
  for (const CheckResult& result : results) {
    json::array findings;
    for (const Finding& finding : result.findings) findings.emplace_back(finding.text);
    checks.push_back(json::object{{"name", result.name},
                                  {"status", status_name(gravity_of(result))},
                                  {"cases", result.cases},
                                  {"findings", std::move(findings)}});
  }
  return {{"version", kFormatVersion}, {"status", status_name(severity)}, {"checks", checks}};
}

Exit run_selftest(const Invocation& invocation) {
  const bool as_json = invocation.choice("format", {"text", "json"}) == "json";
  const std::vector<CheckResult> results =
      run_checks({.pipeline = invocation.pipeline,
                  .solving = {.jobs = invocation.jobs, .use_cache = false},
                  .thorough = invocation.has("thorough")});
  Exit severity = Exit::Success;
  for (const CheckResult& result : results) severity = std::max(severity, gravity_of(result));
  write_stdout(as_json ? pretty_json(to_json(results, severity), 2) + "\n"
                       : to_text(results, severity));
  return severity;
}

}  // namespace

Command selftest_command() {
  return {"selftest",
          "",
          {{"format", "text|json", "how to print the results"},
           {"thorough", "", "give what must not be proved the whole budget of every rung"}},
          run_selftest};
}

}  // namespace b17::selftest
