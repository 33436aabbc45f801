// Guesses about the parts of a variable that a loop leaves alone.
#include <algorithm>
#include <cstddef>
#include <iterator>
#include <set>
#include <utility>

#include "b17/views.hpp"
#include "guesses/guessers.hpp"

namespace b17::lower {
namespace {

// A callee's `ensures` may keep any part of what it is lent. This is how deep to look for those.
constexpr std::size_t kDeepestLentPart = 2;

// Whether this is a loan to a callee that promises something like `p.text == old(p).text`.
bool is_promised_same(const Module& module, const Change& change, const DataType& data,
                      std::uint32_t field) {
  const Term call = change.write.parent();
  if (change.writes != Writes::Lent || !is_one_of(call.kind(), Kind::Call, Kind::Apply))
    return false;
  const auto is_the_field = [&](Term side) {
    return side.kind() == Kind::Field && module.meaning(side).field == field &&
           module.meaning(side).item->name == data.name;
  };
  bool found = false;
  const auto look_at = [&](Term term) {
    found |= term.kind() == Kind::Equal && std::ranges::all_of(term.operands(), is_the_field);
  };
  const Item& callee = *module.meaning(call).item;
  for (const Term clause : callee.postconditions) walk(clause, look_at);
  for (const Term clause : callee.promises) walk(clause, look_at);
  return found;
}

class FrameGuesser {
 public:
  explicit FrameGuesser(LoopChanges& changes) : loop_(changes), terms_(changes.now()) {}

  // The value lies `depth` steps below its variable, and these are the changes that reach it.
  GhostTerms kept_parts(const GhostTerm& now, const GhostTerm& first,
                        const std::vector<Change>& changes, std::size_t depth) {
    const auto is_inside_loan = [&](const Change& change) { return change.path.size() < depth; };
    const bool may_be_same = std::ranges::all_of(changes, is_inside_loan);
    if (changes.empty() || (may_be_same && now.type.is_scalar())) return {same(now, first)};
    if (now.type.is_sequence()) return of_sequence(now, first, changes, depth);
    const bool has_parts = is_one_of(now.type.kind(), TypeKind::Tuple, TypeKind::Data);
    const auto hides_parts = [&](const Change& change) {
      return change.path.size() <= depth &&
             (change.writes != Writes::Lent || depth >= change.path.size() + kDeepestLentPart);
    };
    if (!has_parts || std::ranges::any_of(changes, hides_parts)) return {};
    return of_fields(now, first, changes, depth);
  }

 private:
  GhostTerm same(const GhostTerm& now, const GhostTerm& first) const {
    return terms_.binary(Kind::Equal, now, first);
  }

  GhostTerms of_sequence(const GhostTerm& now, const GhostTerm& first,
                         const std::vector<Change>& changes, std::size_t depth) {
    const auto resizes = [&](const Change& change) {
      return change.path.size() == depth && is_one_of(change.writes, Writes::End, Writes::Last);
    };
    if (std::ranges::any_of(changes, resizes)) return {};
    GhostTerms guesses{same(terms_.size(now), terms_.size(first))};
    const auto is_below = [&](const Change& change) { return change.path.size() > depth; };
    if (now.type.element().is_scalar() || !std::ranges::all_of(changes, is_below)) return guesses;

    const Variable& index = loop_.new_index();
    const auto at_index = [&](const GhostTerm& sequence) {
      return GhostTermBuilder::element(sequence, GhostTermBuilder::read(index));
    };
    for (const GhostTerm& kept : kept_parts(at_index(now), at_index(first), changes, depth + 1)) {
      guesses.push_back(terms_.at_every_index(index, now, kept));
    }
    return guesses;
  }

  GhostTerms of_fields(const GhostTerm& now, const GhostTerm& first,
                       const std::vector<Change>& changes, std::size_t depth) {
    const bool is_tuple = now.type.kind() == TypeKind::Tuple;
    const bool has_one_form = is_tuple || now.type.data().constructors.size() == 1;
    std::set<std::uint32_t> constructors;
    if (has_one_form) constructors.insert(0);
    for (const Change& change : changes) {
      if (change.path.size() > depth) constructors.insert(change.path[depth].constructor);
    }
    GhostTerms guesses;
    for (const std::uint32_t constructor : constructors) {
      if (!has_one_form) {
        guesses.push_back(same(terms_.is(now, constructor), terms_.is(first, constructor)));
      }
      const std::size_t count = is_tuple ? now.type.arguments().size()
                                         : now.type.data().constructors[constructor].fields.size();
      for (std::uint32_t field = 0; field < count; ++field) {
        const PartStep step{.constructor = constructor, .field = field};
        std::vector<Change> inner;
        std::ranges::copy_if(changes, std::back_inserter(inner), [&](const Change& change) {
          return change.path.size() <= depth || change.path[depth] == step;
        });
        const auto keeps_it = [&](const Change& change) {
          return !is_tuple && is_promised_same(terms_.module(), change, now.type.data(), field);
        };
        if (std::ranges::all_of(inner, keeps_it)) inner.clear();
        std::ranges::move(kept_parts(terms_.part(now, constructor, field),
                                     terms_.part(first, constructor, field), inner, depth + 1),
                          std::back_inserter(guesses));
      }
    }
    return guesses;
  }

  LoopChanges& loop_;
  const GhostTermBuilder& terms_;
};

}  // namespace

GhostTerms guess_frames(LoopChanges& changes) {
  GhostTerms guesses;
  FrameGuesser guesser(changes);
  for (const Variable* variable : changes.variables()) {
    const auto now = changes.value_now(*variable);
    if (!now || now->type.is_scalar()) continue;
    std::ranges::move(
        guesser.kept_parts(*now, changes.first_value(*variable), changes.changes_of(*variable), 0),
        std::back_inserter(guesses));
  }
  return guesses;
}

}  // namespace b17::lower
