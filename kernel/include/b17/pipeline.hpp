// A resolved pipeline: the stages by role, each loaded when it is first asked for.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "b17/kinds.hpp"
#include "b17/stage.hpp"

namespace b17 {

class Pipeline {
 public:
  // A name in the installed `config/`, or a path. Throws UsageError with file, line and fix.
  explicit Pipeline(const std::string& name_or_path);
  ~Pipeline();
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;

  // What opens it again, from any folder.
  const std::string& path() const;
  Subset subset() const;
  void set_subset(Subset subset);

  // Changes with the toolchain's version, the subset, or any stage's build or options.
  std::string digest() const;

  // The names of the stages in a role, in pipeline order. Loads nothing.
  std::vector<std::string> names(std::string_view role) const;
  // The same stages' builds and options. Loads nothing either.
  std::vector<StageInfo> infos(std::string_view role) const;

  // The first stage in a role. Throws UsageError, with the line to add, if there is none.
  template <typename Role>
  Role& get() {
    return static_cast<Role&>(stage(Role::kRole, {}));
  }
  template <typename Role>
  Role& get(std::string_view name) {
    return static_cast<Role&>(stage(Role::kRole, name));
  }
  template <typename Role>
  Role* find() {
    return names(Role::kRole).empty() ? nullptr : &get<Role>();
  }
  template <typename Role>
  std::vector<Role*> all() {
    std::vector<Role*> stages;
    for (const std::string& name : names(Role::kRole)) stages.push_back(&get<Role>(name));
    return stages;
  }

  struct State;
  // For the host.
  State& state() { return *state_; }

 private:
  Stage& stage(std::string_view role, std::string_view name);
  std::unique_ptr<State> state_;
};

// The path of something installed with the toolchain: `config`, `library/core.b17`, `manual`.
std::string data_path(std::string_view relative);
// The folder of the plugins that are installed with it.
std::string installed_plugin_folder();
// The `b17c` that belongs to this kernel.
std::string host_path();

}  // namespace b17
