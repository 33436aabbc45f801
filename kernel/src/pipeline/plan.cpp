#include "pipeline/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include "b17/pipeline.hpp"
#include "b17/support/files.hpp"
#include "b17/support/text.hpp"
#include "b17/support/wording.hpp"

namespace b17 {
namespace fs = std::filesystem;
namespace {

// Only what is written as a path is looked for outside the installation.
bool is_path(std::string_view word) {
  return word.find('/') != std::string_view::npos || word.ends_with(".yaml") ||
         word.ends_with(".yml") || word.ends_with(".so");
}

bool is_present(const std::string& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

// A pipeline that is named on the command line has no file or line to blame.
std::string pipeline_file(const std::string& word, const std::string& as_path,
                          const Options& named_in) {
  if (is_path(word)) {
    if (is_present(as_path)) return fs::absolute(as_path).lexically_normal();
    named_in.fail("extends", fmt::format("there is no pipeline file {}; check the path", as_path));
  }
  std::string file = data_path(fmt::format("config/{}.yaml", word));
  if (is_present(file)) return file;
  const auto names = stems_in(data_path("config"), ".yaml");
  named_in.fail("extends", fmt::format("no pipeline is called {}; {} (write a file as a path, such "
                                       "as ./mine.yaml)",
                                       backquoted(word), suggest(word, views_of(names))));
}

class PlanReader {
 public:
  Plan read(const std::string& file) {
    plan_.plugin_folders.push_back(installed_plugin_folder());
    read_layer(file);
    add_implied_stages();
    for (PlannedStage& stage : plan_.stages) check_stage(stage);
    do {
      set_skipped_aside();
    } while (skip_one_in_need());
    return std::move(plan_);
  }

 private:
  void read_layer(const std::string& file) {
    plan_.files.push_back(file);
    const YamlPtr root = read_yaml(file);
    const Options top(root);
    top.allow_only({"version", "extends", "subset", "plugin_path", "remove", "stages"});
    if (top.text("version").value_or("1") != "1") {
      top.fail("version", "this b17c reads version 1 of the pipeline format; use a newer b17c");
    }
    if (top.has("extends")) read_base(top);
    if (const auto subset = top.choice("subset", subset_names())) {
      plan_.subset = *parse_subset(*subset);
    }
    if (top.has("plugin_path")) add_plugin_folders(top, *root->find("plugin_path")->value);
    for (const std::string& name : top.list("remove").value_or(std::vector<std::string>{})) {
      remove_stage(top, name);
    }
    if (top.has("stages")) add_stages(*root->find("stages")->value);
  }

  void read_base(const Options& top) {
    const std::string base = pipeline_file(*top.text("extends"), *top.path("extends"), top);
    for (const std::string& file : plan_.files) {
      if (std::error_code ignored; !fs::equivalent(file, base, ignored)) continue;
      top.fail("extends", fmt::format("`extends` goes in a circle: {} -> {}; delete one link",
                                      join(plan_.files, " -> "), base));
    }
    read_layer(base);
  }

  void add_plugin_folders(const Options& top, const Options::Node& value) {
    const bool one = value.form == Options::Node::Form::Scalar;
    auto at = plan_.plugin_folders.begin();
    for (const std::string& written : one ? std::vector{value.scalar} : *top.list("plugin_path")) {
      const std::string folder = (fs::path(value.file).parent_path() / written).lexically_normal();
      if (!is_present(folder)) {
        top.fail("plugin_path", fmt::format("there is no folder {}; `plugin_path` is relative to "
                                            "this file",
                                            folder));
      }
      at = plan_.plugin_folders.insert(at, folder) + 1;
    }
  }

  void remove_stage(const Options& top, const std::string& name) {
    std::vector<std::string> names;
    names.reserve(plan_.stages.size());
    for (const PlannedStage& stage : plan_.stages) names.push_back(stage.name);
    removed_.insert(name);
    if (std::erase_if(plan_.stages, [&](const auto& stage) { return stage.name == name; }) == 0) {
      top.fail("remove", fmt::format("no stage of the base is called {}; {}", backquoted(name),
                                     suggest(name, views_of(names))));
    }
  }

  void add_stages(const Options::Node& list) {
    constexpr std::string_view kShape =
        "`stages` is a list with a `- {use: PLUGIN}` for each stage";
    if (list.form != Options::Node::Form::List) list.fail(kShape);
    std::set<std::string> names;
    for (const YamlPtr& entry : list.items) {
      if (entry->form != Options::Node::Form::Map) entry->fail(kShape);
      PlannedStage stage = read_stage(entry);
      if (!names.insert(stage.name).second) {
        entry->fail(fmt::format("two stages of this file are called {}; name one with `as`",
                                backquoted(stage.name)));
      }
      place_stage(std::move(stage));
    }
  }

  PlannedStage read_stage(const YamlPtr& node) const {
    const Options entry(node);
    entry.allow_only({"use", "as", "with", "optional"});
    if (entry.text("use").value_or("").empty()) node->fail("a stage needs `use: PLUGIN`");
    PlannedStage stage{.use = *entry.text("use"),
                       .plugin = find_plugin(entry),
                       .written = {node},
                       .optional = entry.flag("optional").value_or(false)};
    stage.name = entry.text("as").value_or(usual_name(stage, node->file));
    if (stage.name.empty()) entry.fail("as", "`as` must be a name");
    const bool has_options = !entry.map("with").keys().empty();
    stage.options = has_options ? node->find("with")->value
                                : std::make_shared<Options::Node>(
                                      Options::Node{.file = node->file, .line = node->line});
    return stage;
  }

  // A plugin that the base uses once keeps the name that it has there.
  std::string usual_name(const PlannedStage& stage, const std::string& file) const {
    const auto same = [&](const PlannedStage& other) {
      return plugin_name(other) == plugin_name(stage) && other.written.back()->file != file;
    };
    if (std::ranges::count_if(plan_.stages, same) == 1) {
      return std::ranges::find_if(plan_.stages, same)->name;
    }
    return plugin_name(stage);
  }

  static std::string plugin_name(const PlannedStage& stage) {
    if (stage.plugin) return stage.plugin->name;
    return is_path(stage.use) ? fs::path(stage.use).stem().string() : stage.use;
  }

  std::optional<PluginFile> find_plugin(const Options& entry) const {
    const std::string use = *entry.text("use");
    std::vector<std::string> candidates;
    candidates.reserve(plan_.plugin_folders.size());
    for (const std::string& folder : plan_.plugin_folders) {
      candidates.push_back(fs::path(folder) / (use + ".so"));
    }
    if (is_path(use)) candidates = {*entry.path("use")};
    const auto found = std::ranges::find_if(candidates, is_present);
    if (found == candidates.end()) return std::nullopt;
    try {
      return inspect_plugin(*found);
    } catch (const UsageError& refusal) {
      entry.fail("use", refusal.what());
    }
  }

  void place_stage(PlannedStage stage) {
    const auto old = std::ranges::find(plan_.stages, stage.name, &PlannedStage::name);
    const bool is_new = old == plan_.stages.end();
    if (!is_new && plugin_name(*old) == plugin_name(stage)) {
      stage.options = overlay(old->options, stage.options);
      stage.written.insert(stage.written.begin(), old->written.begin(), old->written.end());
      // A name alone goes on meaning the library that the base gave by path.
      if (is_path(old->use) && !is_path(stage.use)) stage.plugin = old->plugin;
    }
    (is_new ? plan_.stages.emplace_back() : *old) = std::move(stage);
  }

  bool is_filled(const std::string& role) const {
    return std::ranges::any_of(plan_.stages,
                               [&](const PlannedStage& stage) { return stage.provides(role); });
  }

  // A needed role that no stage fills gets the stage that `config/roles/` has for it, if any.
  void add_implied_stages() {
    for (std::size_t at = 0; at < plan_.stages.size(); ++at) {
      if (!plan_.stages[at].plugin) continue;
      for (const std::string& role : std::vector(plan_.stages[at].plugin->needs)) {
        if (is_filled(role)) continue;
        const std::string file = data_path(fmt::format("config/roles/{}.yaml", role));
        if (!is_present(file)) continue;
        PlannedStage implied = read_stage(read_yaml(file));
        const bool is_taken =
            std::ranges::count(plan_.stages, implied.name, &PlannedStage::name) != 0;
        if (is_taken || removed_.contains(implied.name)) continue;
        plan_.stages.insert(plan_.stages.begin() + static_cast<std::ptrdiff_t>(at++),
                            std::move(implied));
      }
    }
  }

  void check_stage(PlannedStage& stage) const {
    if (stage.plugin) return Options(stage.options).allow_only(views_of(stage.plugin->options));
    if (stage.optional) {
      stage.skipped = "its plugin is absent";
    } else {
      Options(stage.written.back()).fail("use", why_absent(stage));
    }
  }

  std::string why_absent(const PlannedStage& stage) const {
    if (is_path(stage.use)) {
      return fmt::format("there is no plugin at {}; build it, or give its path from this file",
                         *Options(stage.written.back()).path("use"));
    }
    const InstalledPlugins installed = survey_plugins(plan_.plugin_folders);
    for (const UnbuiltPlugin& plugin : installed.unbuilt) {
      if (plugin.name == stage.use) return plugin.explanation();
    }
    std::vector<std::string_view> names;
    names.reserve(installed.usable.size());
    for (const PluginFile& plugin : installed.usable) names.push_back(plugin.name);
    const auto nearest = nearest_name(stage.use, names);
    return fmt::format("no plugin is called {}; {}", backquoted(stage.use),
                       nearest ? fmt::format("did you mean `{}`?", *nearest)
                               : "`b17c plugins` lists them, and `plugin_path` adds folders");
  }

  void set_skipped_aside() {
    const auto is_skipped = [](const PlannedStage& stage) { return !stage.skipped.empty(); };
    std::ranges::copy_if(plan_.stages, std::back_inserter(plan_.skipped), is_skipped);
    std::erase_if(plan_.stages, is_skipped);
  }

  // Finds a stage with an unmet need. It is skipped if it is optional, and an error if not.
  bool skip_one_in_need() {
    for (PlannedStage& stage : plan_.stages) {
      for (const std::string& role : stage.plugin->needs) {
        if (is_filled(role)) continue;
        stage.skipped = fmt::format("it needs a stage in the role `{}`, and {} has none; {}", role,
                                    plan_.files.front(), plan_.how_to_provide(role));
        if (stage.optional) return true;
        stage.written.back()->fail(
            fmt::format("the stage `{}` can't work: {}", stage.name, stage.skipped));
      }
    }
    return false;
  }

  Plan plan_;
  std::set<std::string> removed_;  // the names of stages that a layer took out
};

}  // namespace

bool PlannedStage::provides(std::string_view role) const {
  return plugin && std::ranges::count(plugin->provides, role) != 0;
}

bool PlannedStage::offers(std::string_view command) const {
  return plugin && std::ranges::count(plugin->commands, command, &OfferedCommand::name) != 0;
}

Plan read_plan(const std::string& name_or_path) {
  return PlanReader().read(pipeline_file(name_or_path, name_or_path, {}));
}

}  // namespace b17
