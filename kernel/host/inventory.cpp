// `b17c plugins` and `b17c pipeline`.
#include <fmt/format.h>

#include <algorithm>

#include "b17/support/files.hpp"
#include "b17/support/json.hpp"
#include "b17/support/text.hpp"
#include "b17/support/wording.hpp"
#include "commands.hpp"
#include "help.hpp"
#include "pipeline/state.hpp"

namespace b17::host {
namespace {

constexpr int kInventoryVersion = 1;

std::vector<std::string> command_names(const PluginFile& plugin) {
  std::vector<std::string> names(plugin.commands.size());
  std::ranges::transform(plugin.commands, names.begin(), &OfferedCommand::name);
  return names;
}

template <typename Test>
std::vector<std::string> stages_where(const Plan& plan, Test holds) {
  std::vector<std::string> names;
  for (const PlannedStage& stage : plan.stages) {
    if (holds(*stage.plugin)) names.push_back(stage.name);
  }
  return names;
}

json::object plugin_json(const Plan& plan, const PluginFile& plugin) {
  const auto users =
      stages_where(plan, [&](const PluginFile& other) { return other.path == plugin.path; });
  return {{"name", plugin.name},
          {"version", plugin.version},
          {"summary", plugin.summary},
          {"path", plugin.path},
          {"provides", json_strings(plugin.provides)},
          {"needs", json_strings(plugin.needs)},
          {"options", json_strings(plugin.options)},
          {"commands", json_strings(command_names(plugin))},
          {"stages", json_strings(users)}};
}

json::object stage_json(const Plan& plan, const PlannedStage& stage) {
  const StageInfo info = stage_info(stage);
  json::array places;
  for (const YamlPtr& entry : stage.written) places.emplace_back(entry->place());
  const auto dependents = stages_where(plan, [&](const PluginFile& other) {
    return std::ranges::any_of(other.needs, [&](const auto& role) { return stage.provides(role); });
  });
  return {{"name", info.name},
          {"plugin", info.plugin},
          {"version", info.version},
          {"path", info.path},
          {"build", info.build},
          {"with", parse_json(info.options, "with")},
          {"provides", json_strings(stage.plugin->provides)},
          {"commands", json_strings(command_names(*stage.plugin))},
          {"needed_by", json_strings(dependents)},
          {"written_at", std::move(places)}};
}

// The text is drawn from the JSON, so the two can't disagree.
std::string field_line(const json::value& value) {
  if (value.is_string()) return std::string(value.get_string());
  if (value.is_object()) return value.get_object().empty() ? "" : one_line_json(value);
  std::vector<std::string> parts;
  for (const json::value& part : value.as_array()) parts.push_back(field_line(part));
  return join(parts, ", ");
}

std::string entries_text(const json::value& entries, const std::vector<std::string>& keys) {
  std::string text;
  for (const json::value& entry : entries.as_array()) {
    HelpRows rows;
    for (std::string key : keys) {
      const std::string line = field_line(entry.at(key));
      std::ranges::replace(key, '_', ' ');
      if (!line.empty()) rows.emplace_back(key, line);
    }
    text += fmt::format("\n{}\n{}", field_line(entry.at("name")), columns(rows));
  }
  return text;
}

Exit print_inventory(const Invocation& invocation, const json::object& data,
                     std::string_view text) {
  write_stdout(invocation.has("json") ? pretty_json(data, 2) + '\n' : printable(text));
  return Exit::Success;
}

}  // namespace

Exit show_plugins(const Invocation& invocation) {
  const Plan& plan = invocation.pipeline.state().plan();
  InstalledPlugins installed = survey_plugins(plan.plugin_folders);
  for (const PlannedStage& stage : plan.stages) {
    if (std::ranges::count(installed.usable, stage.plugin->path, &PluginFile::path) == 0) {
      installed.usable.push_back(*stage.plugin);
    }
  }
  json::array plugins;
  for (const PluginFile& plugin : installed.usable) plugins.push_back(plugin_json(plan, plugin));
  json::array unbuilt;
  for (const UnbuiltPlugin& plugin : installed.unbuilt) {
    unbuilt.push_back(json::object{{"name", plugin.name}, {"not_built_without", plugin.lacks}});
  }

  std::string text = fmt::format("plugins in {}\n{}{}", join(plan.plugin_folders, ", "),
                                 entries_text(plugins, {"summary", "version", "provides", "needs",
                                                        "options", "commands", "stages"}),
                                 entries_text(unbuilt, {"not_built_without"}));
  for (const std::string& refusal : installed.refused) text += "\nrefused: " + refusal + '\n';
  const json::object data{{"version", kInventoryVersion},
                          {"folders", json_strings(plan.plugin_folders)},
                          {"plugins", plugins},
                          {"unbuilt", unbuilt},
                          {"refused", json_strings(installed.refused)}};
  return print_inventory(invocation, data, text);
}

Exit show_pipeline(const Invocation& invocation) {
  Pipeline::State& state = invocation.pipeline.state();
  const Plan& plan = state.plan();
  json::array stages;
  for (const PlannedStage& stage : plan.stages) {
    state.load(stage);  // only a plugin can judge the values of its options
    stages.push_back(stage_json(plan, stage));
  }
  json::array skipped;
  for (const PlannedStage& stage : plan.skipped) {
    skipped.push_back(json::object{{"name", stage.name},
                                   {"left_out", stage.skipped},
                                   {"written_at", json_strings({stage.written.back()->place()})}});
  }

  const int subset = static_cast<int>(plan.subset);
  const std::string text = fmt::format(
      "pipeline {}\nsubset {}\n{}{}", join(plan.files, "\nextends "), subset,
      entries_text(stages, {"plugin", "with", "provides", "commands", "needed_by", "written_at"}),
      entries_text(skipped, {"left_out", "written_at"}));
  const json::object data{{"version", kInventoryVersion},
                          {"files", json_strings(plan.files)},
                          {"subset", subset},
                          {"digest", state.digest()},
                          {"stages", stages},
                          {"skipped", skipped}};
  return print_inventory(invocation, data, text);
}

}  // namespace b17::host
