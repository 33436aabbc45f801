// What every request shares, whether it comes from the command line or from the server.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/errors.hpp"
#include "b17/kit/targets.hpp"
#include "b17/pipeline.hpp"
#include "b17/stages/verifier.hpp"
#include "b17/support/json.hpp"

namespace b17::agent {

inline constexpr int kMostSeeds = 1000;

// A program to work on: text that the caller sent, or else a path.
struct Input {
  std::string path;
  SourcePtr source;
};

struct Answer {
  std::string text;
  Exit exit = Exit::Success;
  std::string warnings;  // for a format that has no place for them
};

// A query needed a module that passes tier 0.
class BadProgram : public UsageError {
 public:
  BadProgram(const std::string& what, Diagnostics diagnostics);
  const Diagnostics& diagnostics() const { return diagnostics_; }

 private:
  Diagnostics diagnostics_;
};

struct Session {
  Pipeline& pipeline;
  VerifyRequest proving;
  std::optional<std::string> item;  // the only one that `check` proves

  std::vector<Target> targets(const Input& input) const;
  // These two throw BadProgram. The second reads items that are to be put into a module, and so
  // must be spelt like it.
  ModulePtr load(const Input& input) const;
  TreePtr parse_items_for(const Module& module, const Input& input) const;
  // Verdicts alone, for every goal of these items of the module.
  Verification verdicts(const ModulePtr& module, std::vector<const Item*> items) const;
  void stop_if_cancelled() const;
};

SourcePtr source_of(const Input& input);
// A spec, lemma or ghost-fn. Throws UsageError, with the nearest name.
const Item& item_named(const Module& module, std::string_view name);
// `; did you mean `x`?`, or else `otherwise`.
std::string did_you_mean(std::string_view name, const std::vector<std::string_view>& candidates,
                         std::string_view otherwise = {});

// Diagnostics as JSON, each with the hash that an edit of its item needs.
json::array diagnostics_json(const Diagnostics& diagnostics);

}  // namespace b17::agent
