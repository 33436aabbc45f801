#include "theory/order.hpp"

#include <set>
#include <vector>

#include "theory/theory.hpp"

namespace b17::goals {
namespace {

// How many levels of two recursive values a comparison looks into.
constexpr std::uint32_t kMostLevelsCompared = 3;

}  // namespace

// A solver takes a quantifier's triggers from its smallest terms that hold all the variables. A
// predicate on `s[i]` and `s[j]` would be that term, and would fire only on pairs already compared.
Formula Order::less(Formula left, Formula right) {
  const smt::SortId sort = left.sort();
  if (!has_structure(sort) || left.is_ground() || right.is_ground()) {
    return part_less(left, right, 0);
  }
  const Symbol written = places(sort).written;
  return written(left) < written(right);
}

Formula Order::less_equal(Formula lower, Formula upper) {
  return lower.sort() == smt::kInt ? lower <= upper : !less(upper, lower);
}

Formula Order::hash(Formula value) {
  const auto [at, is_new] = hashes_.try_emplace(value.sort());
  if (is_new) {
    const Symbol hash = at->second =
        theory_.declare(Builtin::Hash, "hash", {value.sort()}, smt::kInt);
    const Formula a = theory_.bound(value.sort(), 0);
    theory_.axiom("the range of hash", {hash},
                  forall({a}, below(hash(a), a.number(two_to_the(64))), {{hash(a)}}));
  }
  return at->second(value);
}

bool Order::has_structure(smt::SortId sort) const {
  return theory_.is_sequence(sort) || theory_.store().sort(sort).kind == smt::SortKind::Datatype;
}

bool Order::is_recursive(smt::SortId sort) {
  const auto [answer, is_new] = recursive_.try_emplace(sort, false);
  if (!is_new) return answer->second;
  std::set<smt::SortId> seen;
  std::vector pending{sort};
  const auto reach = [&](smt::SortId part) {
    if (seen.insert(part).second) pending.push_back(part);
  };
  while (!pending.empty()) {
    const smt::SortId next = pending.back();
    pending.pop_back();
    if (theory_.is_sequence(next)) reach(theory_.element_sort(next));
    for (const auto& fields : theory_.store().sort(next).constructors) {
      for (const smt::SortId field : fields) reach(field);
    }
  }
  return answer->second = seen.contains(sort);
}

const Order::Places& Order::places(smt::SortId sort) {
  if (const auto known = places_.find(sort); known != places_.end()) return known->second;
  const Places& made =
      places_[sort] = {.written = theory_.declare(Builtin::Place, "place", {sort}, smt::kInt),
                       .inner = theory_.declare(Builtin::Place, "place'", {sort}, smt::kInt)};
  const Symbol at_place = theory_.declare(Builtin::AtPlace, "at place", {smt::kInt}, sort);
  const Formula a = theory_.bound(sort, 0);
  const Formula b = theory_.bound(sort, 1);
  theory_.axiom("the order is total", {made.inner},
                forall({a}, equal(at_place(made.inner(a)), a), {{made.inner(a)}}));
  if (!has_structure(sort)) return made;

  theory_.axiom("a written comparison", {made.written},
                forall({a}, equal(made.written(a), made.inner(a)), {{made.written(a)}}));
  if (theory_.encoding().laws) {
    theory_.axiom("the order of any two values", {made.written},
                  forall({a, b}, equal(precedes(sort, 0)(a, b), made.inner(a) < made.inner(b)),
                         {{made.written(a), made.written(b)}}));
  }
  return made;
}

Formula Order::part_less(Formula left, Formula right, std::uint32_t depth) {
  const smt::SortId sort = left.sort();
  if (sort == smt::kInt) return left < right;
  if (sort == smt::kBool) return !left && right;
  if (has_structure(sort) && (depth < kMostLevelsCompared || !is_recursive(sort))) {
    return precedes(sort, depth)(left, right);
  }
  const Symbol inner = places(sort).inner;
  return inner(left) < inner(right);
}

Symbol Order::precedes(smt::SortId sort, std::uint32_t depth) {
  const auto [at, is_new] = precedes_.try_emplace({sort, depth});
  if (!is_new) return at->second;
  const Symbol symbol = at->second =
      theory_.declare(Builtin::Precedes, "<", {sort, sort}, smt::kBool);
  const Formula a = theory_.bound(sort, 0);
  const Formula b = theory_.bound(sort, 1);
  const Formula compared = symbol(a, b);
  const Symbol inner = places(sort).inner;
  theory_.axiom("the order is transitive", {symbol},
                forall({a, b}, equal(compared, inner(a) < inner(b)), {{compared}}));
  if (is_recursive(sort)) ++depth;
  const Formula by_parts =
      theory_.is_sequence(sort) ? sequence_less(a, b, depth) : data_less(a, b, depth);
  theory_.axiom("the order is lexicographic", {symbol},
                forall({a, b}, equal(compared, by_parts), {{compared}}));
  return symbol;
}

Formula Order::data_less(Formula left, Formula right, std::uint32_t depth) {
  // A copy, since comparing the fields may add sorts.
  const auto constructors = theory_.store().sort(left.sort()).constructors;
  Formula result;
  Formula right_is_later = theory_.truth(false);
  for (auto constructor = static_cast<std::uint32_t>(constructors.size()); constructor-- > 0;) {
    Formula by_fields = theory_.truth(false);
    for (auto field = static_cast<std::uint32_t>(constructors[constructor].size()); field-- > 0;) {
      const Formula own = left.field(constructor, field);
      const Formula other = right.field(constructor, field);
      by_fields = part_less(own, other, depth) || (theory_.same(own, other) && by_fields);
    }
    const Formula is_right = right.has_constructor(constructor);
    const Formula is_less = right_is_later || (is_right && by_fields);
    result = result.exists() ? ite(left.has_constructor(constructor), is_less, result) : is_less;
    right_is_later = is_right || right_is_later;
  }
  return result;
}

Formula Order::sequence_less(Formula left, Formula right, std::uint32_t depth) {
  const Formula at = common_prefix(left.sort())(left, right);
  return at < theory_.length(right) &&
         (equal(at, theory_.length(left)) ||
          part_less(theory_.element(left, at), theory_.element(right, at), depth));
}

Symbol Order::common_prefix(smt::SortId sequence) {
  const auto [at, is_new] = common_prefixes_.try_emplace(sequence);
  if (!is_new) return at->second;
  const Symbol symbol = at->second =
      theory_.declare(Builtin::CommonPrefix, "common prefix", {sequence, sequence}, smt::kInt);
  const Formula s = theory_.bound(sequence, 0);
  const Formula t = theory_.bound(sequence, 1);
  const Formula i = theory_.bound(smt::kInt, 2);
  const Formula count = symbol(s, t);
  const auto agree = [&](Formula index) {
    return implies(below(index, count),
                   equal(theory_.element(s, index), theory_.element(t, index)));
  };
  const Formula ends_s = equal(count, theory_.length(s));
  const Formula ends_t = equal(count, theory_.length(t));
  const Formula differ = !theory_.same(theory_.element(s, count), theory_.element(t, count));
  // Nothing else mentions the elements of a short literal.
  const Formula first_few = agree(i.number(0)) && agree(i.number(1)) && agree(i.number(2));
  theory_.axiom("the common prefix", {symbol},
                forall({s, t},
                       up_to(count, theory_.length(s)) && count <= theory_.length(t) &&
                           (ends_s || ends_t || differ) && implies(ends_s && ends_t, equal(s, t)) &&
                           first_few,
                       {{count}}));
  theory_.axiom("an element of the common prefix", {symbol},
                forall({s, t, i}, agree(i),
                       {{count, theory_.element(s, i)}, {count, theory_.element(t, i)}}));
  return symbol;
}

}  // namespace b17::goals
