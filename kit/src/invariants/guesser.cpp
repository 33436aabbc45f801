#include <utility>

#include "b17/kit/analysis.hpp"
#include "b17/kit/invariant_guesses.hpp"

namespace b17::invariants {

void Guesser::skip_stated() {
  for (const Term invariant : loop_.parts().invariants) {
    for (const Term conjunct : conjuncts_of(invariant)) known_.insert(build::copy(conjunct));
  }
}

build::Nodes Guesser::guess(std::initializer_list<GuessFamily> families, std::size_t limit) {
  limit_ = limit;
  for (const GuessFamily family : families) family(loop_, *this);
  return std::exchange(guesses_, {});
}

void Guesser::add(build::Node guess) {
  if (!is_full() && known_.insert(guess).second) guesses_.push_back(std::move(guess));
}

void Guesser::add(Kind relation, const build::Node& left, const build::Node& right) {
  if (!is_full() && left != right) add(build::binary(relation, left, right));
}

}  // namespace b17::invariants
