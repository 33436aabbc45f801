#include "guesses.hpp"

#include <fmt/core.h>

#include <utility>

namespace b17::infer {

void GuessList::start(Tier tier) {
  tier_ = tier;
  room_ = limit_;
}

void GuessList::add(std::string text) {
  if (is_full() || !seen_.insert(text).second) return;
  guesses_.push_back({loop_, tier_, std::move(text)});
  --room_;
}

void GuessList::add(std::string_view relation, std::string_view left, std::string_view right) {
  if (left != right) add(fmt::format("({} {} {})", relation, left, right));
}

std::vector<Term> loops_of(const Item& item) {
  std::vector<Term> loops;
  if (!item.body) return loops;
  walk(item.body, [&](Term term) {
    if (term.kind() == Kind::While) loops.push_back(term);
  });
  return loops;
}

Guesses guess_invariants(const Module& module, const Item& item, std::size_t limit) {
  Guesses all;
  for (const Term statement : loops_of(item)) {
    const LoopView loop(module, item, statement);
    GuessList list(statement, limit);
    list.start(Tier::Bounds);
    guess_bounds(loop, list);
    list.start(Tier::Relations);
    guess_relations(loop, list);
    list.start(Tier::Weakenings);
    guess_weakenings(loop, list);
    all.insert(all.end(), list.guesses().begin(), list.guesses().end());
  }
  return all;
}

}  // namespace b17::infer
