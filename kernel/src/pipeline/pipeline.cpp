#include "b17/pipeline.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "b17/support/digest.hpp"
#include "b17/support/json.hpp"
#include "b17/support/wording.hpp"
#include "pipeline/state.hpp"

namespace b17 {
namespace {

// The pipeline was planned from the manifest, so the code must keep its promises.
void check_promises(const PlannedStage& stage, const Registry& registry) {
  const auto broken = [&](std::string_view what, std::string_view name) {
    stage.written.back()->fail(fmt::format(
        "the manifest of `{}` lists the {} `{}`, which its install function doesn't add; mend one",
        stage.plugin->name, what, name));
  };
  for (const std::string& role : stage.plugin->provides) {
    if (std::ranges::count(registry.stages(), role, &Registry::Provided::first) == 0) {
      broken("role", role);
    }
  }
  for (const OfferedCommand& command : stage.plugin->commands) {
    if (std::ranges::count(registry.commands(), command.name, &Command::name) == 0) {
      broken("command", command.name);
    }
  }
}

}  // namespace

StageInfo stage_info(const PlannedStage& stage) {
  return {.name = stage.name,
          .plugin = stage.plugin->name,
          .version = stage.plugin->version,
          .path = stage.plugin->path,
          .build = file_fingerprint(stage.plugin->path),
          .options = canonical_form(*stage.options)};
}

// A stage goes before those that were loaded ahead of it, which it may refer to.
Pipeline::State::~State() {
  while (!loaded_.empty()) {
    const std::unique_ptr<Registry> last = std::move(loaded_.back());
    loaded_.pop_back();
  }
}

const Registry& Pipeline::State::load(const PlannedStage& stage) {
  const std::lock_guard lock(loading_);
  for (const auto& registry : loaded_) {
    if (registry->info().name == stage.name) return *registry;
  }
  if (!installing_.insert(stage.name).second) {
    throw Fault(
        fmt::format("the stage `{}` was asked for while it was being installed", stage.name));
  }
  try {
    auto registry =
        std::make_unique<Registry>(pipeline_, stage_info(stage), Options(stage.options));
    load_plugin(*stage.plugin).install(*registry);
    check_promises(stage, *registry);
    return *loaded_.emplace_back(std::move(registry));
  } catch (...) {
    installing_.erase(stage.name);
    throw;
  }
}

const Command* Pipeline::State::command(std::string_view name) {
  for (const PlannedStage& stage : plan_.stages) {
    if (stage.offers(name))
      return &*std::ranges::find(load(stage).commands(), name, &Command::name);
  }
  return nullptr;
}

std::string Pipeline::State::digest() const {
  json::array parts{kToolchainVersion, static_cast<int>(plan_.subset)};
  for (const PlannedStage& stage : plan_.stages) {
    const StageInfo info = stage_info(stage);
    parts.emplace_back(json_strings({info.name, info.plugin, info.build, info.options}));
  }
  return sha256(one_line_json(parts));
}

Pipeline::Pipeline(const std::string& name_or_path)
    : state_(std::make_unique<State>(*this, read_plan(name_or_path))) {}
Pipeline::~Pipeline() = default;

const std::string& Pipeline::path() const { return state_->plan().files.front(); }
std::string Pipeline::digest() const { return state_->digest(); }
Subset Pipeline::subset() const { return state_->plan().subset; }
void Pipeline::set_subset(Subset subset) { state_->plan().subset = subset; }

std::vector<std::string> Pipeline::names(std::string_view role) const {
  std::vector<std::string> names;
  for (const PlannedStage& stage : state_->plan().stages) {
    if (stage.provides(role)) names.push_back(stage.name);
  }
  return names;
}

std::vector<StageInfo> Pipeline::infos(std::string_view role) const {
  std::vector<StageInfo> infos;
  for (const PlannedStage& stage : state_->plan().stages) {
    if (stage.provides(role)) infos.push_back(stage_info(stage));
  }
  return infos;
}

Stage& Pipeline::stage(std::string_view role, std::string_view name) {
  for (const PlannedStage& stage : state_->plan().stages) {
    if (!stage.provides(role) || (!name.empty() && stage.name != name)) continue;
    return *std::ranges::find(state_->load(stage).stages(), role, &Registry::Provided::first)
                ->second;
  }
  const std::vector<std::string> others = names(role);
  if (others.empty()) {
    throw UsageError(fmt::format("{}: the pipeline has no stage in the role `{}`; {}", path(), role,
                                 state_->plan().how_to_provide(role)));
  }
  throw UsageError(fmt::format("{}: no stage in the role `{}` is called {}; {}", path(), role,
                               backquoted(name), suggest(name, views_of(others))));
}

}  // namespace b17
