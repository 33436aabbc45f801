// A pipeline's files, layered and checked. No plugin's code has run yet.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "b17/kinds.hpp"
#include "pipeline/plugin_file.hpp"
#include "pipeline/yaml.hpp"

namespace b17 {

struct PlannedStage {
  std::string name;
  std::string use;
  std::optional<PluginFile> plugin;  // nothing if it is absent
  YamlPtr options;
  std::vector<YamlPtr> written;  // the entry that added it, then those that changed it
  bool optional = false;
  std::string skipped;  // why an optional stage is left out

  bool provides(std::string_view role) const;
  bool offers(std::string_view command) const;
};

struct Plan {
  std::vector<std::string> files;  // the pipeline's own, then those that it extends
  Subset subset = Subset::One;
  std::vector<std::string> plugin_folders;  // in the order of search
  std::vector<PlannedStage> stages;
  std::vector<PlannedStage> skipped;

  // What to write, or to install, so that some stage fills the role or offers the command.
  std::string how_to_provide(std::string_view role) const;
  // Nothing if no known plugin has a command that is, or starts with, these words.
  std::optional<std::string> how_to_offer(std::string_view command) const;
};

// Throws UsageError with file, line and fix.
Plan read_plan(const std::string& name_or_path);

}  // namespace b17
