// What is to be proved of one text, and what has been. It is dropped with that text, so no verdict
// outlives what it is about.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "b17/stages/verifier.hpp"
#include "workspace/findings.hpp"

namespace b17::lsp {

// One call of the verifier.
struct Task {
  std::size_t step = 0;
  Effort effort = Effort::Quick;
  bool repairs = false;
};

struct Outcome {
  Task task;
  std::set<const Item*> unproved;
  bool is_refuted = false;  // a run breaks it
  std::vector<Finding> findings;
};

// One of the module's own items, or the items of other modules that one of them rests on.
struct Step {
  std::vector<const Item*> items;
  std::optional<Outcome> outcome;

  bool is_own() const { return items.front()->origin == Origin::Own; }
};

struct Standing {
  bool is_proved = false;
  std::string text;
};

// Items of used modules, by file and offset, which hold for as long as those modules' texts do.
using UsedItems = std::set<std::pair<std::string, std::uint32_t>>;

class Agenda {
 public:
  explicit Agenda(UsedItems proved) : proved_used_(std::move(proved)) {}
  // The item at `edited_at` comes first, and then what it rests on.
  void plan(const Module& module, std::uint32_t edited_at);

  // Verdicts at quick effort, then repairs, and then, if it is `thorough`, full effort on the rest.
  std::optional<Task> next(bool thorough) const;
  void record(Outcome outcome);

  const std::vector<Step>& steps() const { return steps_; }
  // Those whose own goals are proved. The next text needn't prove them, if it uses the same texts.
  const UsedItems& proved_used() const { return proved_used_; }
  // Null until the item has a verdict.
  const Outcome* outcome_of(const Item& item) const;
  // An item is proved only once all that it rests on is.
  Standing standing(const Item& item) const;

 private:
  void add_step(std::vector<const Item*> items);

  bool is_proved_used(const Item& item) const;

  UsedItems proved_used_;
  std::vector<Step> steps_;
  std::unordered_map<const Item*, std::size_t> step_numbers_;
};

}  // namespace b17::lsp
