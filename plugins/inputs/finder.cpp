#include "finder.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "b17/kit/outside.hpp"
#include "call_site.hpp"
#include "corpus.hpp"
#include "neighbours.hpp"
#include "plain_draws.hpp"
#include "requirements.hpp"
#include "search.hpp"
#include "solving.hpp"
#include "specimens.hpp"
#include "worst_cases.hpp"

namespace b17::inputs {
namespace {

// The verifier asks for inputs too, and must not be asked back while it is at work for us.
thread_local bool is_solving = false;

void draw_plainly(TypeFacts& facts, const Requirements& requirements, std::uint64_t seed,
                  std::size_t max_draws, Corpus& corpus) {
  // An undecided draw may have cost a million steps.
  constexpr std::size_t kMostUndecided = 200;
  constexpr std::size_t kUndecidedForEachKept = 100;
  constexpr std::size_t kMostHugeDraws = 200;
  if (std::ranges::any_of(requirements.types(), [&](Type type) { return facts.is_huge(type); })) {
    max_draws = std::min(max_draws, kMostHugeDraws);
  }
  PlainDraws draws(facts, requirements.constants(), seed);
  std::size_t undecided = 0;
  for (std::size_t drawn = 0; drawn < max_draws && !corpus.is_full(); ++drawn) {
    const Values input = draws.next(requirements.types());
    const Truth truth = requirements.plain_truth(input);
    if (truth == Truth::True) corpus.add(input);
    if (truth == Truth::Unknown) ++undecided;
    if (undecided > kMostUndecided + kUndecidedForEachKept * corpus.inputs().size()) return;
    if (corpus.is_futile()) return;
  }
}

// It keeps to the solvers' first rungs while they may do, since a higher one can take seconds to
// give up.
void solve(Solving solving, const Requirements& requirements, std::vector<Values> candidates,
           bool is_thorough, Corpus& corpus) {
  constexpr std::array<std::optional<std::size_t>, 3> kLongest = {3, 16, std::nullopt};
  struct Busy {
    Busy() { is_solving = true; }
    ~Busy() { is_solving = false; }
  } const busy;
  const auto confirm = [&](const Values& input, bool quick) {
    const Grade grade = requirements.grade(input, RunOptions().max_steps);
    if (grade.truth == Truth::False) return;
    if (grade.truth == Truth::True || solving.proves(grade.undecided, input, quick))
      corpus.add_if_new(input);
  };
  for (const Values& input : candidates) {
    if (!corpus.is_full()) confirm(input, true);
  }
  const bool has_lengths = std::ranges::any_of(requirements.types(), &Type::is_sequence);
  for (const std::optional<std::size_t> longest : kLongest) {
    if (!corpus.inputs().empty() || (longest && !has_lengths)) continue;
    if (const auto input = solving.candidate(longest))
      confirm(candidates.emplace_back(*input), true);
  }
  if (is_thorough && corpus.inputs().empty() && !candidates.empty())
    confirm(candidates.front(), false);
}

}  // namespace

std::vector<Values> Finder::inputs(const ModulePtr& module, const Item& item,
                                   CheckedProgram& program, const InputRequest& request) {
  if (!has_plain_values(*module, item)) return {};
  TypeFacts facts(*module);
  const Requirements requirements(*module, item, program);
  const std::uint64_t seed = request.seed.value_or(seed_of(item));
  collect_specimens(pipeline_, *module, requirements, seed, facts);
  Corpus corpus(request);
  Search search(facts, requirements, seed);
  if (request.size > 0) {
    search.generate_large(corpus, request.size);
  } else {
    draw_plainly(facts, requirements, seed, request.max_draws, corpus);
    if (request.search) search.generate(corpus);
  }
  if (!request.search) return corpus.inputs();
  // Both of the next ways build a probe with the item's parameters, which a stand-in can't fill.
  const bool may_probe = !passes_handles(*module, item);
  if (may_probe && corpus.inputs().empty() && !corpus.is_full() && !corpus.is_futile()) {
    for (const Values& input : arguments_of_calls(module, item, program, request)) {
      search.offer(input, corpus);
    }
  }
  if (may_probe && request.solve && corpus.inputs().empty() && !corpus.is_full() && !is_solving &&
      !item.preconditions.empty() && !pipeline_.names(Verifier::kRole).empty()) {
    solve(Solving(pipeline_, *module, item), requirements, search.undecided(),
          item.kind == Kind::Spec, corpus);
  }
  search.mutate(corpus);
  return corpus.inputs();
}

std::vector<Values> Finder::arguments_of_calls(const ModulePtr& module, const Item& item,
                                               CheckedProgram& program,
                                               const InputRequest& request) {
  // Many runs of a caller never reach the call.
  constexpr std::size_t kFewestRuns = 50;

  const InputRequest of_caller{.count = std::max(request.count, kFewestRuns),
                               .max_draws = 0,
                               .seed = request.seed,
                               .size = request.size,
                               .solve = request.solve};
  std::vector<Values> found;

  for (const Item& caller : module->items()) {
    const std::vector<Term> calls = CallSite::find(*module, caller, item);
    if (calls.empty()) continue;
    const std::vector<Values> runs = inputs(module, caller, program, of_caller);
    for (const Term call : calls) {
      CallSite site(pipeline_, *module, caller, call);
      for (const Values& input : runs) {
        if (auto arguments = site.arguments(input)) found.push_back(std::move(*arguments));
      }
    }
    // Giving up with a caller that has no inputs keeps the work linear in the depth of the calls.
    if (runs.empty() || !found.empty()) break;
  }
  return found;
}

std::vector<Values> Finder::draw(const Module& module, const std::vector<Type>& types,
                                 std::size_t count, std::uint64_t seed) const {
  TypeFacts facts(module);
  const Constants none;
  PlainDraws draws(facts, none, seed);
  std::vector<Values> rows(count);
  for (Values& row : rows) row = draws.next(types);
  return rows;
}

std::optional<Value> Finder::smallest(const Module& module, Type type) const {
  TypeFacts facts(module);
  if (holds_handle(module, type) || facts.needs_ghost_collection(type)) return std::nullopt;
  return facts.smallest(type);
}

std::vector<Value> Finder::neighbours(const Module& module, Type type, const Value& value,
                                      bool smaller) const {
  TypeFacts facts(module);
  return b17::inputs::neighbours(facts, type, value, smaller);
}

std::vector<CountedRun> Finder::costliest(const ModulePtr& module, const Item& item,
                                          CheckedProgram& program, std::uint64_t fuel) {
  if (!item.cost || !has_plain_values(*module, item)) return {};
  TypeFacts facts(*module);
  const Requirements requirements(*module, item, program);
  collect_specimens(pipeline_, *module, requirements, seed_of(item), facts);
  return find_worst_cases(facts, requirements, item, program, fuel);
}

}  // namespace b17::inputs
