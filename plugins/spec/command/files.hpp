// From a command's FILE and NAME to modules and an item.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/kit/roles/signatures.hpp"
#include "b17/module.hpp"
#include "b17/pipeline.hpp"

namespace b17::spec {

// The workbench exits 1 on a file that it can't examine, and 2 on other bad usage.
class BadFile : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Opened {
  ModulePtr module;
  Exports exports;
  Diagnostics lock_errors;  // how it differs from what its project's lockfile pins
  // The externs that it assumes from modules that were not opened, unless an earlier one does too.
  // `verify --require-signed` wants them signed.
  std::vector<const Item*> used_externs;
};
using Modules = std::vector<Opened>;

// Each module has its own copy of the items that it uses. The copies share a file and a name.
using Place = std::pair<std::string, std::string_view>;
Place place_of(const Item& item);

// A file's module, or those of a folder or a project.
Modules open_modules(Pipeline& pipeline, const std::string& path);

struct NamedItem {
  ModulePtr module;  // whose own it is
  const Item* item = nullptr;
};

// Both throw UsageError unless exactly one of the modules declares it.
NamedItem find_spec(const Modules& modules, const std::string& name);
NamedItem find_spec_or_lemma(const Modules& modules, const std::string& name);

}  // namespace b17::spec
