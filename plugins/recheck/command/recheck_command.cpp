#include "command/recheck_command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "b17/kit/formats.hpp"
#include "b17/kit/proof_files.hpp"
#include "b17/kit/report_parts.hpp"
#include "b17/pipeline.hpp"
#include "b17/support/files.hpp"
#include "command/findings.hpp"
#include "command/kernel_check.hpp"
#include "proof_file.hpp"

namespace b17::recheck {
namespace {

// Gives each file the results for its own items and for those that they reach.
void distribute(const std::vector<RecheckedItem>& results, bool with_std,
                std::vector<Findings>& files) {
  std::unordered_map<const Item*, const RecheckedItem*> by_item;
  for (const RecheckedItem& result : results) by_item.emplace(result.item, &result);
  for (Findings& file : files) {
    for (const Item* item : with_reached(file.subject.items, true)) {
      if (with_std || item->origin != Origin::Core) {
        const bool is_own = file.own.size() < file.subject.items.size();
        (is_own ? file.own : file.used).push_back(by_item.at(item));
      } else if (item->kind != Kind::Data && !item->is_extern) {
        file.assumed.emplace_back(item->name);
      }
    }
    std::ranges::sort(file.assumed);
  }
}

void dump_problems(const std::vector<RecheckedItem>& results, const std::filesystem::path& folder) {
  std::size_t number = 0;
  for (const RecheckedItem& result : results) {
    for (const RecheckedGoal& goal : result.goals) {
      const std::string_view family = family_name(goal.site.family);
      const std::string name =
          fmt::format("{:04}-{:.64}-{}.smt2", ++number, result.item->name, family);
      if (!goal.problem) continue;
      write_atomically(folder / name,
                       fmt::format("; {} {}\n(set-logic ALL)\n{}(check-sat)\n", family,
                                   goal.site.id, smt::to_smtlib(*goal.problem)));
    }
  }
}

// One report, or for several files an array. A file that fails `check` has none.
std::string reports_on(const std::vector<Findings>& files, const std::vector<Target>& targets,
                       Pipeline& pipeline, const Solver& solver,
                       const std::optional<Report::StageDigest>& kernel) {
  json::array reports;
  for (std::size_t at = 0; at < files.size(); ++at) {
    const Findings& file = files[at];
    if (!file.subject.module) continue;
    std::vector<const RecheckedItem*> items = file.own;
    items.insert(items.end(), file.used.begin(), file.used.end());
    Report report = describe_recheck(pipeline, targets[at], file.subject, items, solver, kernel);
    report.level = file.level();
    reports.push_back(to_json(report));
  }
  return pretty_json(files.size() == 1 && !reports.empty() ? reports.front() : reports, 2) + "\n";
}

Exit run(Rechecker& rechecker, const Invocation& invocation) {
  const bool as_json = invocation.choice("format", {"text", "json"}) == "json";
  const std::optional<std::string> report = invocation.text("report");
  if (as_json && report == "-") throw UsageError("--report - can't go with --format json");
  const auto level = invocation.choice("level", {"L3", "L3-S", "L3-K"});
  const bool asks_kernel = invocation.has("lean") || invocation.has("keep-lean") || level == "L3-K";
  const Level wanted = asks_kernel && level.value_or("L3-K") == "L3-K" ? Level::L3K : Level::L3;
  std::optional<Report::StageDigest> kernel;
  if (asks_kernel) kernel = invocation.pipeline.get<ProofKernel>().identify();
  const RecheckRequest request{
      .jobs = invocation.jobs,
      .solver = invocation.text("solver"),
      .seed = static_cast<std::uint32_t>(invocation.integer("seed", 0, INT32_MAX).value_or(0)),
      .with_std = asks_kernel || invocation.has("with-std"),
      .keep_problems = asks_kernel || invocation.has("dump-smt"),
      .file_name = invocation.arguments.back()};
  if (request.file_name.ends_with(".babel") || request.file_name.ends_with(".b17")) {
    throw UsageError("the last argument must be the file that `b17c verify --proofs` wrote");
  }
  const std::string proofs = read_file(request.file_name, kMostFileBytes);

  std::vector<Findings> files;
  std::vector<ProofSubject> subjects;
  const std::vector paths(invocation.arguments.begin(), invocation.arguments.end() - 1);
  const std::vector<Target> targets = find_targets(invocation.pipeline, paths);
  for (const Target& target : targets) {
    Findings& file =
        files.emplace_back(Findings{.file = target.source->name, .asked_kernel = asks_kernel});
    file.subject = proof_subject(invocation.pipeline, target, file.diagnostics);
    subjects.push_back(file.subject);
  }
  std::vector<RecheckedItem> results = rechecker.recheck(subjects, proofs, request);
  if (asks_kernel) {
    check_by_kernel(invocation.pipeline.get<ProofKernel>(),
                    {.jobs = invocation.jobs, .keep_folder = invocation.text("keep-lean")},
                    results);
  }
  distribute(results, request.with_std, files);
  if (const auto folder = invocation.text("dump-smt")) dump_problems(results, *folder);

  const bool is_confirmed = std::ranges::all_of(files, &Findings::is_confirmed);
  if (as_json) {
    json::array records;
    for (const Findings& file : files) records.push_back(file.to_json());
    const json::object all{{"version", 1},
                           {"confirmed", is_confirmed},
                           {"solver", rechecker.solver(request.solver).version()},
                           {"files", std::move(records)}};
    write_stdout(pretty_json(all, 2) + "\n");
  } else {
    for (const Findings& file : files) {
      std::string text = file.text();
      if (file.subject.module && (asks_kernel || level || report)) {
        text += fmt::format("{}: reached {}\n", file.file, level_name(file.level()));
      }
      // Standard output that holds JSON holds nothing else.
      report == "-" ? void(std::fputs(text.c_str(), stderr)) : write_stdout(text);
    }
  }
  if (report) {
    const std::string text =
        reports_on(files, targets, invocation.pipeline, rechecker.solver(request.solver), kernel);
    report == "-" ? write_stdout(text) : write_atomically(*report, text);
  }
  const auto reaches = [&](const Findings& file) { return file.level() >= wanted; };
  return is_confirmed && std::ranges::all_of(files, reaches) ? Exit::Success : Exit::Rejected;
}

}  // namespace

Command recheck_command(std::shared_ptr<Rechecker> rechecker) {
  return {.name = "recheck",
          .arguments = "PATH... PROOFS",
          .flags = {{"solver", "NAME", "a solver stage of the pipeline, in place of cvc5"},
                    {"with-std", "", "also check the items of std and the core that are reached"},
                    {"lean", "", "also have Lean's kernel check each goal, and those of std"},
                    {"keep-lean", "DIR", "as --lean, and leave the theorems in this folder"},
                    {"level", "L3|L3-K", "the level to reach; L3-K is --lean's, and implies it"},
                    {"report", "OUT", "write the report, which gives each goal's tier"},
                    {"seed", "N", "shuffle the solver's order, to show that it does not matter"},
                    {"dump-smt", "DIR", "write each goal's ground problem as an SMT-LIB file"},
                    {"format", "text|json", "how the result is printed"}},
          .run = [rechecker = std::move(rechecker)](const Invocation& invocation) {
            return run(*rechecker, invocation);
          }};
}

}  // namespace b17::recheck
