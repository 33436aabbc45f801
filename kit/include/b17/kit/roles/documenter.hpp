// The role that shows what a module offers its users: its public contracts, and nothing else.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "b17/source.hpp"
#include "b17/stage.hpp"

namespace b17 {

struct ItemDoc {
  std::string name;
  std::string comment;   // the one directly above it, without its slashes
  std::string contract;  // in its module's spelling
  std::string section;   // a comment that stands apart, between it and the public item before
  bool is_extern = false;
};

struct ModuleDoc {
  std::string name;  // as a `use` gives it
  Spelling spelling = Spelling::Infix;
  std::string purpose;
  std::string invariants;  // empty if it states none; likewise the next
  std::string failures;
  std::string comment;            // the one above its header
  std::vector<std::string> uses;  // each as it is written
  std::vector<ItemDoc> items;
};

struct DocRequest {
  std::string subject;  // `std`, a module of it or an item of that, or a file's or a project's path
  SourcePtr source;     // or else a module's text
  std::optional<std::string> item;  // the only one to show
};

// All of these throw UsageError for a module that is not there or does not parse.
class Documenter : public Stage {
 public:
  static constexpr std::string_view kRole = "doc";
  virtual ModuleDoc read(const SourcePtr& source) const = 0;
  // The modules of the standard library, in name order.
  virtual std::vector<ModuleDoc> library() const = 0;
  virtual std::string markdown(const DocRequest& request) const = 0;
};

}  // namespace b17
