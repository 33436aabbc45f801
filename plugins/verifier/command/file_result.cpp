#include "command/file_result.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <set>
#include <utility>
#include <vector>

#include "b17/kit/formats.hpp"
#include "b17/kit/proving_flags.hpp"
#include "b17/kit/roles/signatures.hpp"
#include "b17/kit/shards.hpp"
#include "b17/pipeline.hpp"
#include "b17/support/text.hpp"
#include "b17/views.hpp"
#include "cache/mentions.hpp"
#include "report/certificate.hpp"
#include "report/provenance.hpp"
#include "settings.hpp"

namespace b17::verifier {
namespace {

std::string goals_line(const std::string& file, const Verification& verification) {
  std::size_t proved = 0;
  std::size_t cached = 0;
  std::uint64_t units = 0;
  for (const GoalResult& goal : verification.goals) {
    proved += goal.verdict == Verdict::Proved ? 1 : 0;
    cached += goal.cached ? 1 : 0;
    units += goal.cached ? 0 : goal.units;
  }
  return fmt::format("{}: {} goals, {} proved, {} from the cache, {} units spent\n", file,
                     verification.goals.size(), proved, cached, units);
}

std::string level_line(const std::string& file, const Report& report) {
  return fmt::format(
      "{}: reached {}: {} tested, {} neither proved nor tested, {} refuted, {} proofs that don't "
      "count for L2\n",
      file, level_name(report.level), report.tested.size(), report.untested.size(),
      report.refuted.size(), report.uncounted.size());
}

// Empty, unless the proofs rest on externs.
std::string externs_line(const std::string& file, const VerifyFlags& flags,
                         const Subject& subject) {
  const Module& module = *subject.module;
  const std::vector<std::string> names =
      extern_names(subject.tree(), flags.item ? std::vector{module.find(*flags.item)}
                                              : module.items_of(subject.tree()));
  if (names.empty()) return {};
  return fmt::format("{}: assumes {}: {}\n", file, count_of(names.size(), "extern"),
                     join(names, ", "));
}

// Those that more effort might prove. It would not be spent on an item that a run refutes.
std::vector<std::string> goals_given_up(const Verification& verification) {
  std::set<const Item*> refuted;
  for (const GoalResult& goal : verification.goals) {
    const bool is_broken = goal.counterexample && goal.counterexample->reproduced.value_or(false);
    if (is_broken && !verification.report) refuted.insert(goal.site.item);
  }
  std::vector<std::string> ids;
  for (const GoalResult& goal : verification.goals) {
    if (goal.gave_up_early && !refuted.contains(goal.site.item)) ids.push_back(goal.site.id);
  }
  return ids;
}

// A quick run can only understate, and whatever it writes says that it may.
void disclose_quick_effort(const std::string& file, const Verification& verification,
                           json::object& result, std::string& summary) {
  const std::vector<std::string> given_up = goals_given_up(verification);
  if (!given_up.empty()) {
    summary += fmt::format("{}: quick effort gave up early on {}: `--effort full` tries harder\n",
                           file, count_of(given_up.size(), "goal"));
  }
  if (verification.report && verification.report->level != Level::L3) {
    summary += fmt::format("{}: at quick effort a level is only a lower bound\n", file);
  }
  if (json::value* report = result.if_contains("report")) {
    report->as_object()["effort"] = "quick";
    report->as_object()["gave_up_early"] = json_strings(given_up);
  }
  if (json::value* records = result.if_contains("certificate")) {
    for (json::value& record : records->as_array()) record.as_object()["effort"] = "quick";
  }
}

// A false assumption proves any signed contract, and anyone can put one in a new dependency.
Diagnostics unsigned_used_externs(const Signatures& signatures, const Module& module,
                                  const VerifyFlags& flags) {
  std::vector<const Item*> externs = externs_reached(module.own_items());
  std::erase_if(externs, [](const Item* item) {
    return item->origin != Origin::Used || item->kind == Kind::Data;
  });
  Diagnostics found;
  for (SignatureStatus& status :
       signatures.status_of_used(module, externs, flags.allowed_signers)) {
    if (status.is_signed) continue;
    found.push_back(diagnostic_at(
        view::Module(module.tree().root()).name, "E-UNSIGNED",
        fmt::format("this module assumes the extern `{}`, which is not signed", status.spec->name),
        std::move(status.detail)));
    found.back().notes = std::move(status.changes);
  }
  return found;
}

void check_signatures(Pipeline& pipeline, const VerifyFlags& flags, const Target& target,
                      const Subject& subject, Verification& verification,
                      Diagnostics& diagnostics) {
  if (!flags.require_signed && !flags.allowed_signers) return;
  const ModulePtr module = subject.alone();
  const Signatures& signatures = pipeline.get<Signatures>();
  const SignatureAudit audit = signatures.audit(*module, flags.allowed_signers);
  if (flags.require_signed) {
    std::ranges::move(audit.diagnostics(target.exports), std::back_inserter(diagnostics));
    std::ranges::move(unsigned_used_externs(signatures, *module, flags),
                      std::back_inserter(diagnostics));
  }
  if (verification.report) {
    verification.report->unsigned_specs = unsigned_specs(pipeline, *module, flags.allowed_signers);
  }
}

Exit exit_for(const Verification& verification, std::optional<Level> level, bool other_errors) {
  if (!verification.trusted) return Exit::Untrusted;
  if (other_errors || !verification.module) return Exit::Rejected;
  const bool enough = level ? verification.report->level >= *level : verification.verified;
  return enough ? Exit::Success : Exit::Rejected;
}

json::value formatted(const Diagnostics& diagnostics, Format format) {
  if (format == Format::Json) return to_json(diagnostics);
  if (format == Format::Sarif) return to_sarif(diagnostics);
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) text += print(diagnostic);
  return json::string(text);
}

}  // namespace

VerifyFlags::VerifyFlags(const Invocation& invocation)
    : item(invocation.text("item")),
      report(invocation.text("report")),
      certificate(invocation.text("certificate")),
      dump_smt(invocation.text("dump-smt")),
      proofs(invocation.text("proofs")),
      require_signed(invocation.has("require-signed")),
      allowed_signers(invocation.text("allowed-signers")) {
  request.solving = {.jobs = invocation.jobs,
                     .use_cache = !invocation.has("no-cache"),
                     .cache_folder = invocation.text("cache")};
  if (const auto seeds = invocation.integer("seeds", 0, kMaxSeeds)) {
    request.seeds = static_cast<std::uint32_t>(*seeds);
  }
  request.effort = effort_named(invocation.choice("effort", effort_names()));
  const auto chosen = invocation.choice("format", {"text", "json", "sarif"});
  if (chosen == "json") format = Format::Json;
  if (chosen == "sarif") format = Format::Sarif;
  if (const auto name = invocation.text("level")) {
    level = parse_level(*name);
    if (*name == level_name(Level::L3K)) {
      throw UsageError(
          "only `b17c recheck --level L3-K` can reach L3-K; it needs `verify --proofs`");
    }
    if (!level) throw UsageError(fmt::format("--level must be L0, L1, L2 or L3, not `{}`", *name));
  }
  // With its value forgotten, the flag would take the first program and overwrite it.
  for (const char* flag : {"proofs", "report", "certificate"}) {
    const std::string path = invocation.text(flag).value_or("");
    if (!path.ends_with(".babel") && !path.ends_with(".b17") && !path.ends_with("b17.yaml"))
      continue;
    throw UsageError(fmt::format(
        "--{0} would overwrite {1}; name its own file, as in `--{0} {0}.json`", flag, path));
  }
  if (proofs && invocation.has(shard_flag().name)) {
    throw UsageError("--proofs writes one file for all the paths, so it can't go with --shard");
  }
  if (proofs == "-" && (format != Format::Text || report == "-" || certificate == "-")) {
    throw UsageError("standard output is taken; give --proofs the name of a file");
  }
  if (item && (level || report || certificate)) {
    throw UsageError(
        "--level, --report and --certificate speak of whole modules, so they can't go with --item");
  }
}

std::optional<Level> VerifyFlags::level_for(const Target& target) const {
  return std::max(level, target.level);
}

json::object file_result(Pipeline& pipeline, const VerifyFlags& flags, const Target& target,
                         const Subject& subject, Diagnostics diagnostics,
                         Verification verification) {
  const std::optional<Level> level = flags.level_for(target);
  json::object result;
  std::string summary;
  if (verification.module) {
    check_signatures(pipeline, flags, target, subject, verification, diagnostics);
    summary = goals_line(target.source->name, verification) +
              externs_line(target.source->name, flags, subject);
  }
  if (verification.report) {
    verification.report->lockfile_sha256 = target.lockfile_sha256;
    if (level || flags.report) summary += level_line(target.source->name, *verification.report);
    if (flags.report) result["report"] = to_json(*verification.report);
    if (flags.certificate)
      result["certificate"] = certificate_records(pipeline, verification, subject.tree());
  }
  if (verification.module && flags.item) {
    summary += fmt::format("{}: {}\n", target.source->name, only_item_caveat(*flags.item));
  }
  if (flags.request.effort == Effort::Quick) {
    disclose_quick_effort(target.source->name, verification, result, summary);
  }
  result["exit"] = static_cast<int>(exit_for(verification, level, has_errors(diagnostics)));
  std::ranges::move(verification.diagnostics, std::back_inserter(diagnostics));
  result["diagnostics"] = formatted(diagnostics, flags.format);
  result["summary"] = summary;
  return result;
}

}  // namespace b17::verifier
