#include "constructs/patterns.hpp"

#include "b17/errors.hpp"
#include "machine/faults.hpp"
#include "values/compare.hpp"

namespace b17::interp {

Patterns::Patterns(const Routine& routine, Term form) {
  if (is_one_of(form.kind(), Kind::Unpack, Kind::GhostUnpack)) {
    arms_.emplace_back(routine, view::Unpack(form).pattern);
    return;
  }
  for (const Term arm : view::Match(form).arms) {
    const Term pattern = view::Case(arm).pattern;
    if (routine.is_subset_two()) {
      arms_.emplace_back(routine, pattern);
      continue;
    }
    if (pattern.kind() == Kind::Pattern) {
      first_ = routine.meaning(pattern).item->data.constructors.data();
    }
    std::vector<std::uint32_t>& slots = slots_.emplace_back();
    for (const Term name : view::Pattern(pattern).names) slots.push_back(routine.slot(name));
  }
}

Patterns::Node::Node(const Routine& routine, Term pattern) {
  const Kind kind = pattern.kind();
  if (kind == Kind::Integer) {
    literal = Cell::integer(*Integer::parse(pattern.text()));
  } else if (kind == Kind::True || kind == Kind::False) {
    literal = Cell::boolean(kind == Kind::True);
  } else if (pattern.is_atom()) {
    slot = routine.slot_if_named(pattern);
  } else {
    if (kind == Kind::Pattern) constructor = constructor_of(routine.meaning(pattern));
    for (const Term part : view::Pattern(pattern).names) parts.emplace_back(routine, part);
  }
}

bool Patterns::Node::fits(const Cell& value) const {
  if (!literal.is_unknown()) return same(literal, value);
  if (constructor != nullptr && value.object().constructor != constructor) return false;
  for (std::size_t at = 0; at < parts.size(); ++at) {
    if (!parts[at].fits(value[at])) return false;
  }
  return true;
}

void Patterns::Node::bind(Cell* frame, const Cell& value) const {
  if (slot) frame[*slot] = value;
  for (std::size_t at = 0; at < parts.size(); ++at) {
    parts[at].bind(frame, value.is_unknown() ? value : value[at]);
  }
}

// Only a `let` may be given an unknown, and its one pattern is not tested.
std::size_t Patterns::bind_nested(Machine& machine, const Cell& subject) const {
  for (std::size_t arm = 0; arm < arms_.size(); ++arm) {
    if (arms_.size() > 1 && !arms_[arm].fits(subject)) continue;
    arms_[arm].bind(machine.frame, subject);
    return arm;
  }
  throw Fault("the interpreter found no arm for a value");
}

}  // namespace b17::interp
