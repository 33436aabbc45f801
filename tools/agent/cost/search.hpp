// Tries sketches of one def until the verifier proves one, and then drops what it doesn't need.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "cost/sketch.hpp"
#include "session.hpp"

namespace b17::agent::cost {

// A goal by its family and its text, which an edit elsewhere leaves alone.
using GoalTexts = std::set<std::pair<Family, std::string>>;

// Whether it is a def's bound at an exit, or a written claim that reads `steps`.
bool is_about_steps(const GoalSite& site);

struct Finding {
  Node bound;  // no node if the def keeps the one that it has
  std::vector<Claim> claims;
  std::vector<Edit> edits;  // one for each item of the text
};

class Search {
 public:
  // `tolerated` are the def's goals that may stay unproved.
  Search(const Session& session, const Module& module, const Item& item, GoalTexts tolerated)
      : session_(session), module_(module), item_(item), tolerated_(std::move(tolerated)) {}

  std::optional<Finding> find_bound() { return find(true); }
  // For the bound and the claims about `steps` that are written.
  std::optional<Finding> find_invariants() { return find(false); }
  // After either has found nothing, as a clause of a sentence.
  const std::string& obstacle() const { return obstacle_; }

 private:
  struct Failure {
    std::optional<std::size_t> claim;  // if it is one of the claims that fails
    std::string goal;
  };

  std::optional<Finding> find(bool wants_bound);
  std::vector<Node> bounds_in(const Sketch& sketch) const;
  bool advance(const Sketch& sketch, const Failure& failure, Choices& choices) const;
  void prune(Finding& finding);
  // Fills in the edits. Nothing if all is proved.
  std::optional<Failure> attempt(Finding& finding);
  std::optional<Failure> judge(const Finding& finding, std::string text);

  const Session& session_;
  const Module& module_;
  const Item& item_;
  GoalTexts tolerated_;
  std::map<std::string, std::optional<Failure>> tried_;  // by the edited text
  std::string obstacle_;
};

}  // namespace b17::agent::cost
