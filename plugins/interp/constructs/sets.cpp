#include "constructs/sets.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <memory>
#include <utility>

#include "binders/binders.hpp"
#include "compiler.hpp"
#include "values/compare.hpp"

namespace b17::interp {

// Its value is a LazySet whose items are the frame that it was made in.
class Comprehension final : public Expr {
 public:
  Comprehension(Routine& routine, Term term)
      : Expr(term),
        binders_(routine, term),
        slot_(routine.slot(view::Binding(view::Quantifier(term).bindings.back()).name)),
        frame_size_(routine.frame_size()),
        body_(routine.ghost(view::Quantifier(term).body)) {}

  Cell value(Machine& machine) const override {
    machine.step(term());
    machine.check_memory(term(), frame_size_);
    Cell set = Cell::compound(Tag::LazySet, {machine.frame, frame_size_});
    set.object().comprehension = this;
    return set;
  }

  Cell contains(Machine& machine, const Cell& set, const Cell& member) const {
    if (!binders_.admits(0, member)) return Cell::boolean(false);
    Cell truth;
    in_frame_of(machine, set, [&] {
      machine.frame[slot_] = member;
      truth = body_.value(machine);
    });
    return truth;
  }

  Cell list(Machine& machine, const Cell& set) const {
    std::vector<Cell> members;
    bool known = true;
    const auto try_point = [&] {
      const Cell truth = body_.value(machine);
      known = known && !truth.is_unknown();
      if (truth.is(true)) members.push_back(machine.frame[slot_]);
      if (members.size() == members.capacity()) machine.check_memory(term(), 3 * members.size());
      return known;
    };
    in_frame_of(machine, set, [&] { known = binders_.enumerate(machine, try_point) && known; });
    return known ? make_set(std::move(members)) : Cell();
  }

 private:
  template <typename Work>
  void in_frame_of(Machine& machine, const Cell& set, Work work) const {
    const Cell frame = Cell::compound(Tag::Tuple, set.items());
    machine.enter(term(), frame.object().items, false, work);
  }

  Binders binders_;
  std::uint32_t slot_;
  std::size_t frame_size_;
  const Expr& body_;
};

namespace {

// Any other LazySet holds an operation and its two operands.
Cell lazy_combination(Kind operation, const Cell& left, const Cell& right) {
  const std::array parts = {Cell::integer(static_cast<std::int64_t>(operation)), left, right};
  Cell set = Cell::compound(Tag::LazySet, parts);
  set.object().comprehension = nullptr;
  return set;
}
Kind operation_of(const Cell& combination) { return static_cast<Kind>(combination[0].word()); }

// The members of a finite set that are in `other`, or that are not.
Cell filter(Machine& machine, const Term& node, const Cell& finite, const Cell& other,
            bool inside) {
  machine.check_memory(node, finite.size());
  Cell kept = Cell::compound(Tag::Set, finite.size());
  for (const Cell& member : finite.items()) {
    const Cell truth = set_contains(machine, node, other, member);
    if (truth.is_unknown()) return {};
    if (truth.is(inside)) kept.append(member);
  }
  return kept;
}

// Unknown unless the operands that are finite already settle it.
Cell finite_combination(Machine& machine, const Term& node, Kind operation, const Cell& left,
                        const Cell& right) {
  const bool left_finite = left.tag() == Tag::Set;
  const bool right_finite = right.tag() == Tag::Set;
  if (operation != Kind::Union && left_finite) {
    return filter(machine, node, left, right, operation == Kind::Inter);
  }
  if (operation == Kind::Inter && right_finite) return filter(machine, node, right, left, true);
  if (!left_finite || !right_finite) return {};
  machine.check_memory(node, 2 * (left.size() + right.size()));
  std::vector<Cell> members;
  std::ranges::set_union(left.items(), right.items(), std::back_inserter(members), precedes);
  return Cell::compound(Tag::Set, members);
}

Cell listed_if_possible(Machine& machine, const Term& node, const Cell& set) {
  const Cell finite = listed(machine, node, set);
  return finite.is_unknown() ? set : finite;
}

Cell combination_contains(Machine& machine, const Term& node, const Cell& set, const Cell& member) {
  const Kind operation = operation_of(set);
  const bool deciding = operation == Kind::Union;
  Cell in_left = set_contains(machine, node, set[1], member);
  if (in_left.is(deciding)) return in_left;
  const Cell in_right = set_contains(machine, node, set[2], member);
  if (in_right.is_unknown()) return {};
  return in_right.is(operation != Kind::Diff) == deciding ? Cell::boolean(deciding) : in_left;
}

// Whether a listed set has a member that the other one lacks.
bool exceeds(Machine& machine, const Term& node, const Cell& set, const Cell& other) {
  return set.tag() == Tag::Set && std::ranges::any_of(set.items(), [&](const Cell& member) {
           return set_contains(machine, node, other, member).is(false);
         });
}

}  // namespace

Cell make_set(std::vector<Cell> members) {
  std::ranges::sort(members, precedes);
  members.erase(std::unique(members.begin(), members.end(), same), members.end());
  return Cell::compound(Tag::Set, members);
}

Cell combine_sets(Machine& machine, const Term& node, const Cell& left, const Cell& right) {
  Cell finite = finite_combination(machine, node, node.kind(), left, right);
  if (!finite.is_unknown()) return finite;
  machine.check_memory(node, 3);
  return lazy_combination(node.kind(), left, right);
}

Cell set_contains(Machine& machine, const Term& node, const Cell& set, const Cell& member) {
  if (set.tag() == Tag::Set) {
    return Cell::boolean(std::ranges::binary_search(set.items(), member, precedes));
  }
  if (const Comprehension* rule = set.object().comprehension) {
    return rule->contains(machine, set, member);
  }
  machine.step(node);
  Cell truth;
  machine.descend(node, [&] { truth = combination_contains(machine, node, set, member); });
  return truth;
}

Cell sets_equal(Machine& machine, const Term& node, const Cell& left, const Cell& right) {
  if (same(left, right)) return Cell::boolean(true);
  const Cell first = listed(machine, node, left);
  const Cell second = listed(machine, node, right);
  if (!first.is_unknown() && !second.is_unknown()) return Cell::boolean(same(first, second));
  const bool differ = exceeds(machine, node, first, right) || exceeds(machine, node, second, left);
  return differ ? Cell::boolean(false) : Cell();
}

Cell list_set(Machine& machine, const Term& node, const Cell& lazy) {
  if (const Comprehension* rule = lazy.object().comprehension) return rule->list(machine, lazy);
  machine.step(node);
  Cell finite;
  machine.descend(node, [&] {
    const Cell left = listed_if_possible(machine, node, lazy[1]);
    const Cell right = listed_if_possible(machine, node, lazy[2]);
    finite = finite_combination(machine, node, operation_of(lazy), left, right);
  });
  return finite;
}

Cell members_of(Machine& machine, const Term& node, const Cell& collection) {
  if (collection.tag() != Tag::Sequence && collection.tag() != Tag::Map) {
    return listed(machine, node, collection);
  }
  machine.check_memory(node, 2 * collection.size());
  const std::size_t stride = collection.tag() == Tag::Map ? 2 : 1;
  std::vector<Cell> members;
  for (std::size_t at = 0; at < collection.size(); at += stride) members.push_back(collection[at]);
  return make_set(std::move(members));
}

ExprPtr compile_comprehension(Routine& routine, Term term) {
  return std::make_unique<Comprehension>(routine, term);
}

}  // namespace b17::interp
