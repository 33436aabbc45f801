#include "command.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <filesystem>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "b17/kit/shards.hpp"
#include "b17/kit/targets.hpp"
#include "b17/support/digest.hpp"
#include "b17/support/files.hpp"
#include "b17/support/log.hpp"
#include "survey.hpp"
#include "views.hpp"

namespace b17::crosscheck_solvers {
namespace {

// Enough to keep the workers busy, and few enough to keep their queries in memory.
constexpr std::size_t kGoalsInBatch = 256;

struct Output {
  std::string_view flag;
  std::string (*render)(const Findings&);
};

constexpr std::array<Output, 3> kOutputs = {
    {{"json", [](const Findings& findings) { return pretty_json(to_json(findings), 2) + "\n"; }},
     {"csv", csv},
     {"html", page}}};

// One unit of work for each item, and a last one for the known falsehood.
struct Inputs {
  std::vector<std::pair<ModulePtr, const Item*>> items;
  std::vector<std::string> skipped;
  std::string diagnostics;  // of the skipped files
  std::string digest;
};

Inputs read_inputs(const Invocation& invocation) {
  Inputs inputs;
  std::string digests;
  for (const Target& target : find_targets(invocation.pipeline, invocation.arguments)) {
    digests += sha256(target.source->text);
    Checked checked = check_target(invocation.pipeline, target);
    if (!checked.module) {
      inputs.skipped.push_back(target.source->name);
      for (const Diagnostic& each : checked.diagnostics) inputs.diagnostics += print(each);
      continue;
    }
    const ModulePtr module = rewrite_module(invocation.pipeline, checked.module).module;
    for (const Item* item : module->own_items()) inputs.items.emplace_back(module, item);
  }
  inputs.digest = sha256(digests);
  return inputs;
}

// A slip on the command line must cost neither a long run nor a program.
void check_outputs(const Invocation& invocation) {
  std::set<std::string> paths;
  for (const Output& output : kOutputs) {
    const std::optional<std::string> path = invocation.text(output.flag);
    if (!path) continue;
    if (path->ends_with(".b17") || std::filesystem::is_directory(*path)) {
      throw UsageError(fmt::format("--{} takes the file to write, or `-`, and `{}` is an input",
                                   output.flag, *path));
    }
    if (!paths.insert(*path).second) {
      throw UsageError(fmt::format("two outputs would go to `{}`; give each its own file", *path));
    }
  }
}

void show_progress(std::size_t done, std::size_t total) {
  if (isatty(STDERR_FILENO) == 0) return;
  fmt::print(stderr, "\r\033[K{}", done == total ? "" : fmt::format("{} of {} items", done, total));
}

void compute(Survey& survey, const Inputs& inputs, Work& work) {
  const std::vector<SolverName> solvers = survey.solver_names();
  const std::size_t total = inputs.items.size();
  for (std::size_t next = 0; next < total;) {
    show_progress(next, total);
    std::vector<std::size_t> units;
    std::vector<Subject> subjects;
    for (std::size_t goals = 0; next < total && goals < kGoalsInBatch; ++next) {
      if (!work.is_mine(next)) continue;
      units.push_back(next);
      subjects.push_back(survey.prepare(inputs.items[next].first, *inputs.items[next].second));
      goals += subjects.back().rows.size();
    }
    survey.answer(subjects);
    for (std::size_t at = 0; at < units.size(); ++at) {
      json::array rows;
      for (const Row& row : subjects[at].rows) rows.emplace_back(to_json(row, solvers));
      work.put(units[at], std::move(rows));
    }
  }
  show_progress(total, total);
  if (work.is_mine(total)) work.put(total, json_strings(survey.unsound_solvers()));
}

void collect(const Work& work, std::size_t items, Findings& findings) {
  for (std::size_t unit = 0; unit < items; ++unit) {
    for (const json::value& row : work.get(unit).as_array()) {
      findings.rows.push_back(row_from_json(row.as_object()));
    }
  }
  for (const json::value& name : work.get(items).as_array()) {
    findings.unsound.emplace_back(name.as_string());
  }
}

void write_outputs(const Invocation& invocation, const Findings& findings,
                   const std::string& diagnostics) {
  std::string printed = diagnostics + table(findings);
  for (const Output& output : kOutputs) {
    if (invocation.text(output.flag) == "-") printed = output.render(findings);
  }
  write_stdout(printed);
  for (const Output& output : kOutputs) {
    const std::optional<std::string> path = invocation.text(output.flag);
    if (path && *path != "-") write_atomically(*path, output.render(findings));
  }
}

Exit run(const Invocation& invocation) {
  check_outputs(invocation);
  const auto seeds = static_cast<std::uint32_t>(invocation.integer("seeds", 0, 1000).value_or(0));
  const Inputs inputs = read_inputs(invocation);
  Survey survey(invocation.pipeline,
                {.jobs = invocation.jobs,
                 .use_cache = !invocation.has("no-cache"),
                 .cache_folder = invocation.text("cache")},
                seeds);
  Findings findings{.solvers = survey.solver_names(), .seeds = seeds, .skipped = inputs.skipped};
  if (findings.solvers.size() == 1) {
    log_warning(
        "this pipeline has one solver; `--pipeline cross` adds a second to compare it with");
  }

  Work work(invocation, inputs.digest, inputs.items.size() + 1);
  compute(survey, inputs, work);
  if (work.is_shard()) {
    work.print_shard();
    return Exit::Success;
  }
  collect(work, inputs.items.size(), findings);
  write_outputs(invocation, findings, inputs.diagnostics);
  if (!findings.trusted()) return Exit::Untrusted;
  return findings.skipped.empty() ? Exit::Success : Exit::Rejected;
}

}  // namespace

Command command() {
  return {.name = "crosscheck solvers",
          .arguments = "PATH...",
          .flags = {{"seeds", "N", "try each proof again under N shuffled seeds"},
                    {"json", "FILE", "write every result as JSON (`-`: standard output)"},
                    {"csv", "FILE", "write a line for each goal and solver"},
                    {"html", "FILE", "write a page with plots and the goals that differ"},
                    {"cache", "DIR", "where answers are kept, so that a run can resume"},
                    {"no-cache", "", "neither read nor keep answers"},
                    shard_flag()},
          .run = run};
}

}  // namespace b17::crosscheck_solvers
