// What every stage has in common. The roles that one can fill are in b17/stages/.
#pragma once

#include <string>

namespace b17 {

// One entry of a pipeline.
struct StageInfo {
  std::string name;  // `as`, or else the plugin's name
  std::string plugin;
  std::string version;
  std::string path;     // of the shared library
  std::string build;    // a digest that changes with the plugin's code
  std::string options;  // its `with`, in a canonical form
};

// A role is a subclass with a `kRole` name. Plugins may define roles of their own.
class Stage {
 public:
  Stage() = default;
  virtual ~Stage();
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;

  // Set once the stage has been provided.
  const StageInfo& info() const { return info_; }

 private:
  friend class Registry;
  StageInfo info_;
};

}  // namespace b17
