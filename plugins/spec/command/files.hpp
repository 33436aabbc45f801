// From a command's FILE and NAME to modules and a spec.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "b17/module.hpp"
#include "b17/pipeline.hpp"

namespace b17::spec {

// The workbench exits 1 on a file that it can't examine, and 2 on other bad usage.
class BadFile : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A file's module, or those of a folder or a project.
std::vector<ModulePtr> open_modules(Pipeline& pipeline, const std::string& path);

struct NamedSpec {
  ModulePtr module;  // whose own it is
  const Item* spec = nullptr;
};

// Throws UsageError unless exactly one of the modules declares it.
NamedSpec find_spec(const std::vector<ModulePtr>& modules, const std::string& name);

}  // namespace b17::spec
