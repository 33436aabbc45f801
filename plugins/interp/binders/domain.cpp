#include "binders/domain.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <vector>

#include "values/compare.hpp"
#include "values/numbers.hpp"

namespace b17::interp {
namespace {

struct Relation {
  Kind kind;
  Kind mirrored;
  Kind negated;
};
constexpr auto kRelations = std::to_array<Relation>({
    {Kind::Equal, Kind::Equal, Kind::NotEqual},
    {Kind::NotEqual, Kind::NotEqual, Kind::Equal},
    {Kind::Less, Kind::Greater, Kind::GreaterEqual},
    {Kind::LessEqual, Kind::GreaterEqual, Kind::Greater},
    {Kind::Greater, Kind::Less, Kind::LessEqual},
    {Kind::GreaterEqual, Kind::LessEqual, Kind::Less},
});

const Relation& relation_of(Kind kind) {
  const auto* found = std::ranges::find(kRelations, kind, &Relation::kind);
  if (found == kRelations.end()) fail_on_kind(kind, "a comparison");
  return *found;
}

}  // namespace

Domain Domain::nothing() { return {.members = Cell::compound(Tag::Set, 0)}; }

bool Domain::is_empty() const {
  if (members.is_unknown()) return is_finite() && precedes(high, low);
  return std::ranges::none_of(members.items(), [&](const Cell& one) { return within_bounds(one); });
}

bool Domain::is_within(std::uint64_t count) const {
  if (!members.is_unknown()) return members.size() <= count;
  return is_finite() && high.number() - low.number() < static_cast<std::int64_t>(count);
}

std::uint64_t Domain::size() const {
  if (!members.is_unknown()) return members.size();
  return static_cast<std::uint64_t>((high.number() - low.number()).to_i64()) + 1;
}

bool Domain::within_bounds(const Cell& value) const {
  return (low.is_unknown() || !precedes(value, low)) &&
         (high.is_unknown() || !precedes(high, value));
}

bool Domain::at_least(const Cell& bound) {
  if (bound.is_unknown() || (!low.is_unknown() && !precedes(low, bound))) return false;
  low = bound;
  return true;
}

bool Domain::at_most(const Cell& bound) {
  if (bound.is_unknown() || (!high.is_unknown() && !precedes(bound, high))) return false;
  high = bound;
  return true;
}

void Domain::restrict(Kind relation, const Cell& value) {
  if (value.is_unknown()) return;
  if (relation == Kind::Less) at_most(offset(value, -1));
  if (relation == Kind::Greater) at_least(offset(value, 1));
  if (relation == Kind::LessEqual || relation == Kind::Equal) at_most(value);
  if (relation == Kind::GreaterEqual || relation == Kind::Equal) at_least(value);
}

void Domain::among(const Cell& set) {
  if (set.is_unknown()) return;
  if (members.is_unknown() || set.size() < members.size()) members = set;
}

void Domain::intersect(const Domain& other) {
  at_least(other.low);
  at_most(other.high);
  among(other.members);
}

Domain either(const Domain& left, const Domain& right) {
  if (left.is_empty()) return right;
  if (right.is_empty()) return left;
  if (!left.members.is_unknown() && !right.members.is_unknown()) {
    std::vector<Cell> members;
    std::ranges::set_union(left.members.items(), right.members.items(), std::back_inserter(members),
                           precedes);
    return {.members = Cell::compound(Tag::Set, members)};
  }
  // One of them is a range, so both hold integers, or else it is everything.
  const auto least = [](const Domain& of) {
    return of.members.is_unknown() ? of.low : of.members[0];
  };
  const auto most = [](const Domain& of) {
    return of.members.is_unknown() ? of.high : of.members.items().back();
  };
  Domain hull;
  if (!least(left).is_unknown() && !least(right).is_unknown()) {
    hull.low = std::min(least(left), least(right), precedes);
  }
  if (!most(left).is_unknown() && !most(right).is_unknown()) {
    hull.high = std::max(most(left), most(right), precedes);
  }
  return hull;
}

Kind mirrored(Kind relation) { return relation_of(relation).mirrored; }
Kind negated(Kind relation) { return relation_of(relation).negated; }

}  // namespace b17::interp
