#include "domain.hpp"

#include "compare.hpp"
#include "numbers.hpp"

namespace b17::interp {

Domain Domain::nothing() { return {.members = Cell::compound(Tag::Set, 0)}; }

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

Kind mirrored(Kind relation) {
  switch (relation) {
    case Kind::Less:
      return Kind::Greater;
    case Kind::LessEqual:
      return Kind::GreaterEqual;
    case Kind::Greater:
      return Kind::Less;
    case Kind::GreaterEqual:
      return Kind::LessEqual;
    default:
      return relation;
  }
}

}  // namespace b17::interp
