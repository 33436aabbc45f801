#include "report_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <string_view>
#include <system_error>
#include <utility>

#include "assurance.hpp"
#include "b17/kit/formats.hpp"
#include "b17/kit/provenance.hpp"
#include "b17/kit/targets.hpp"
#include "b17/pipeline.hpp"
#include "b17/support/files.hpp"
#include "b17/support/log.hpp"
#include "b17/support/text.hpp"

namespace b17::backend_rust {
namespace {

// Empty if it is missing or no string. The file is the user's, and may hold anything.
std::string string_at(const json::value& object, std::string_view key) {
  const json::value* value = object.is_object() ? object.as_object().if_contains(key) : nullptr;
  return value != nullptr && value->is_string() ? std::string(value->as_string()) : std::string();
}

const json::array& array_at(const json::value& object, std::string_view key) {
  static const json::array none;
  const json::value* value = object.is_object() ? object.as_object().if_contains(key) : nullptr;
  return value != nullptr && value->is_array() ? value->as_array() : none;
}

// A project as a whole is a module with no items of its own, which uses all the members.
bool is_whole_project(const Module& module) {
  return module.own_items().empty() && !module.used_trees().empty();
}

// The module that the command names, or the project's members. A stream can't be read again.
std::vector<Target> targets_of(const Invocation& invocation) {
  const std::string& path = invocation.arguments.front();
  std::error_code ignored;
  const bool can_reread = path != "-" && (std::filesystem::is_regular_file(path, ignored) ||
                                          std::filesystem::is_directory(path, ignored));
  return can_reread ? find_targets(invocation.pipeline, {path}) : std::vector<Target>();
}

// How the rest of the program differs from what a report records of it, if it does.
std::optional<std::string> find_change(const json::value& report, const Report& now) {
  std::map<std::string, std::string> recorded;
  for (const json::value& used : array_at(report, "uses")) {
    recorded[string_at(used, "module")] = string_at(used, "input_sha256");
  }
  for (const Report::UsedModule& used : now.uses) {
    const auto entry = recorded.extract(used.module);
    if (!entry) return fmt::format("it did not use `{}` then", used.module);
    if (entry.mapped() != used.input_sha256) {
      return fmt::format("`{}`, which it uses, has changed since", used.module);
    }
  }
  if (!recorded.empty()) return fmt::format("it used `{}` then", recorded.begin()->first);
  for (const Report::UsedModule& used : now.library) {
    const auto is_same = [&](const json::value& then) {
      return string_at(then, "input_sha256") == used.input_sha256;
    };
    if (std::ranges::none_of(array_at(report, "std"), is_same)) {
      return fmt::format("`{}` has changed since", used.module);
    }
  }
  if (string_at(report, "subset") == now.subset &&
      string_at(report, "core_sha256") != now.core_sha256) {
    return "the core library has changed since";
  }
  return std::nullopt;
}

bool mentions_core_library(const Module& module) {
  const auto is_core = [](const Item* item) { return item->origin == Origin::Core; };
  return std::ranges::any_of(module.own_items(), [&](const Item* item) {
    return std::ranges::any_of(item->spec_mentions, is_core) ||
           std::ranges::any_of(item->impl_mentions, is_core);
  });
}

// Format 0.1 records nothing of used modules, and of the core library only `prelude`.
bool old_report_covers(Pipeline& pipeline, const json::value& report, const Module& module) {
  if (!module.used_trees().empty()) return false;
  if (!mentions_core_library(module)) return true;
  const GoalGenerator* generator = pipeline.find<GoalGenerator>();
  return generator != nullptr && string_at(report, "prelude") == prelude_digest(*generator, module);
}

}  // namespace

ReportFile::ReportFile(std::string path, json::value content)
    : path_(std::move(path)), is_array_(content.is_array()) {
  if (is_array_) {
    reports_ = std::move(content.as_array());
  } else {
    reports_.push_back(std::move(content));
  }
}

std::optional<ReportFile> ReportFile::open(const Invocation& invocation, const std::string& path,
                                           const ModulePtr& module) {
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) return std::nullopt;
  ReportFile file(path, parse_json(read_file(path), path));
  Pipeline& pipeline = invocation.pipeline;
  if (const auto index = file.find_report_on(pipeline, module)) {
    file.accept(invocation, *index, module);
    return file;
  }
  // `verify` reports on a project member by member.
  const std::vector<Target> members =
      is_whole_project(*module) ? targets_of(invocation) : std::vector<Target>();
  for (const Target& member : members) {
    const ModulePtr checked = check_target(pipeline, member).module;
    const auto index = checked ? file.find_report_on(pipeline, checked) : std::nullopt;
    if (!index) file.refuse("is not a report on this text of " + member.source->name);
    file.accept(invocation, *index, checked);
  }
  if (members.empty()) file.refuse("is not a report on this text of " + module->source()->name);
  return file;
}

ReportFile ReportFile::create(const Invocation& invocation, const std::string& path,
                              const Verification& verification) {
  Report report = verification.report.value();
  const std::vector<Target> targets = targets_of(invocation);
  if (!targets.empty()) report.lockfile_sha256 = targets.front().lockfile_sha256;
  ReportFile file(path, to_json(report));
  file.matches_.emplace_back();
  file.note_covered(*verification.module, file.reports_.front());
  return file;
}

std::optional<std::size_t> ReportFile::find_report_on(Pipeline& pipeline,
                                                      const ModulePtr& module) const {
  const auto find = [this](const Module& text) -> std::optional<std::size_t> {
    const std::string digest = identify_program(text).input_sha256;
    for (std::size_t index = 0; index < reports_.size(); ++index) {
      if (string_at(reports_[index], "input_sha256") == digest) return index;
    }
    return std::nullopt;
  };
  if (const auto index = find(*module)) return index;
  // A report is on the text that was proved, which has the same runtime code.
  const ModulePtr proved = rewrite_module(pipeline, module).module;
  return proved ? find(*proved) : std::nullopt;
}

void ReportFile::accept(const Invocation& invocation, std::size_t index, const ModulePtr& module) {
  const json::value& report = reports_[index];
  const std::string& name = module->source()->name;
  const Report now = identify_program(*module);
  const bool records_uses = report.as_object().contains("uses");
  if (const auto change = records_uses ? find_change(report, now) : std::nullopt) {
    refuse(fmt::format("is not a report on this text of {}: {}", name, *change));
  }
  Match& match = matches_.emplace_back(Match{index});
  const bool covers = records_uses ? string_at(report, "subset") == now.subset
                                   : old_report_covers(invocation.pipeline, report, *module);
  if (covers) return note_covered(*module, report);

  // The report can't show whether it still holds, so the verifier must.
  const Scope scope = is_whole_project(*module) ? Scope::WholeProgram : Scope::OwnItems;
  const Verification verification = assess(invocation, module, scope);
  const Level reached = verification.report->level;
  const std::string claimed = string_at(report, "level");
  if (reached < parse_level(claimed).value_or(Level::L3)) {
    warn_of_unproved(verification);
    refuse(
        fmt::format("claims {} for {}, which now reaches {}", claimed, name, level_name(reached)));
  }
  log_info(fmt::format("{} does not record all that {} now rests on, so that was verified again",
                       path_, name));
  match.confirmation = to_json(*verification.report);
  note_covered(*module, *match.confirmation);
}

void ReportFile::note_covered(const Module& module, const json::value& report) {
  for (const Item* item : module.own_items()) {
    if (!item->def) continue;
    covered_.emplace(item->name);
    // Its name in a whole project, if it is B17-2.
    covered_.emplace(fmt::format("{}.{}", item->module, item->short_name));
  }
  for (const json::value& used : array_at(report, "uses")) {
    for (const json::value& name : array_at(used, "assessed")) {
      if (name.is_string()) covered_.emplace(name.as_string());
    }
  }
}

void ReportFile::refuse(const std::string& reason) const {
  throw UsageError(fmt::format(
      "{0} {1}; write one with `b17c verify --report {0}`, or name a new file", path_, reason));
}

void ReportFile::write(const Module& built, json::object backend) {
  std::vector<std::string> left_out;
  for (const Item& item : built.items()) {
    if (item.def && !item.is_std() && !covered_.contains(item.name))
      left_out.emplace_back(item.name);
  }
  if (!left_out.empty()) {
    log_warning(fmt::format(
        "{} says nothing of `{}`, which the binary holds too; name a new file to cover all of it",
        path_, join(left_out, "`, `")));
  }
  backend["not_covered"] = json_strings(left_out);
  for (const Match& match : matches_) {
    json::value& added = reports_[match.index].as_object()["backend"] = backend;
    if (match.confirmation) added.as_object()["verified_again"] = *match.confirmation;
  }
  write_atomically(path_, pretty_json(is_array_ ? reports_ : reports_.front(), 2) + '\n');
}

}  // namespace b17::backend_rust
