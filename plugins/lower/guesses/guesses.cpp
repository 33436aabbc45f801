#include "guesses/guesses.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <variant>

#include "b17/kit/spelling.hpp"
#include "b17/views.hpp"
#include "guesses/guessers.hpp"

namespace b17::lower {
namespace {

class Guesser {
 public:
  Guesser(const Module& module, ir::Function& function) : module_(module), function_(function) {}

  // The function's own come first, so that a contract numbers them as the whole function does.
  void run() {
    const Item& item = *function_.instance.item;
    if (item.recursive && !function_.measure && !item.effects.diverge) {
      const GhostTerms measures = guess_function_measures(module_, function_);
      const Term name = view::Item(item.def ? item.def : item.declaration).name;
      function_.measure = measures.front().make(name);
      function_.guessed_measures = numbered(measures, name);
    }
    if (function_.body) visit(*function_.body);
  }

 private:
  void visit(ir::Block& block) {
    for (ir::Stmt& statement : block.statements) {
      if (auto* loop = std::get_if<ir::Loop>(&statement.form)) guess(statement.origin, *loop);
      for (ir::Block* inner : blocks_in(statement)) visit(*inner);
    }
  }

  // A comprehension with effects is a loop too, but has no body of statements to look at.
  void guess(Term origin, ir::Loop& loop) {
    LoopChanges changes(module_, function_, origin, loop);
    GhostTerms invariants = guess_frames(changes);
    if (is_loop(origin.kind()))
      std::ranges::move(guess_bounds(changes), std::back_inserter(invariants));
    if (std::ranges::count(loop.writes, function_.steps) != 0) {
      std::ranges::move(guess_steps(changes, *function_.steps), std::back_inserter(invariants));
    }
    loop.guessed_invariants = numbered(invariants, origin);

    if (origin.kind() != Kind::While || !loop.needs_measure || view::While(origin).measure) return;
    const GhostTerms measures = guess_loop_measures(changes);
    const Term condition = view::While(origin).condition;
    loop.measure = measures.front().make(condition);
    loop.guessed_measures = numbered(measures, condition);
  }

  std::vector<ir::Guess> numbered(const GhostTerms& terms, Term origin) {
    std::vector<ir::Guess> guesses;
    for (const GhostTerm& term : terms) {
      guesses.push_back(
          {next_number_++, term.make(origin), show(term.shown, origin.tree().spelling())});
    }
    return guesses;
  }

  const Module& module_;
  ir::Function& function_;
  std::uint32_t next_number_ = 0;
};

}  // namespace

void add_guesses(const Module& module, ir::Function& function) { Guesser(module, function).run(); }

}  // namespace b17::lower
