// What to tell someone whose pipeline lacks a role or a command.
#include <fmt/format.h>

#include <algorithm>

#include "b17/support/wording.hpp"
#include "pipeline/plan.hpp"

namespace b17 {
namespace {

template <typename Test>
std::optional<std::string> how_to_have(const Plan& plan, const InstalledPlugins& installed,
                                       Test suits) {
  for (const PlannedStage& stage : plan.skipped) {
    if (!stage.plugin || !suits(*stage.plugin)) continue;
    return fmt::format("the optional stage `{}` ({}) is left out, as {}", stage.name,
                       stage.written.back()->place(), stage.skipped);
  }
  std::vector<std::string> entries;
  for (const PluginFile& plugin : installed.usable) {
    if (suits(plugin)) entries.push_back(fmt::format("{{use: {}}}", plugin.name));
  }
  if (entries.empty()) return std::nullopt;
  return fmt::format("add {} to its `stages`", alternatives(views_of(entries)));
}

}  // namespace

std::string Plan::how_to_provide(std::string_view role) const {
  const auto fills = [&](const PluginFile& plugin) {
    return std::ranges::count(plugin.provides, role) != 0;
  };
  return how_to_have(*this, survey_plugins(plugin_folders), fills)
      .value_or("no installed plugin provides one (see `b17c plugins`)");
}

std::optional<std::string> Plan::how_to_offer(std::string_view command) const {
  const auto matches = [&](std::string_view name) {
    return name == command || name.substr(0, name.find(' ')) == command;
  };
  const InstalledPlugins installed = survey_plugins(plugin_folders);
  for (const UnbuiltPlugin& plugin : installed.unbuilt) {
    if (std::ranges::any_of(plugin.commands, matches)) return plugin.explanation();
  }
  return how_to_have(*this, installed, [&](const PluginFile& plugin) {
    return std::ranges::any_of(plugin.commands, matches, &OfferedCommand::name);
  });
}

}  // namespace b17
