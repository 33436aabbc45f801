#include "operands.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "counting/charges.hpp"
#include "footprint.hpp"
#include "nodes.hpp"

namespace b17::lower {
namespace {

// Whether it names a value that lives on, and does not make one or take one over.
bool is_stored(const ir::Expr& expr) {
  if (const auto* read = expr.as<ir::Read>()) return !read->moves;
  if (const auto* apply = expr.as<ir::Apply>()) return apply->callee.instance.item->is_constant;
  if (const auto* choice = expr.as<ir::Conditional>()) {
    return is_stored(whole_of(*choice->then)) && is_stored(whole_of(*choice->otherwise));
  }
  return expr.as(ir::Op::Text) != nullptr;
}

bool has_checked_step(const ir::Expr& place) {
  const ir::Operation* step = as_step(place);
  return step != nullptr && (step->check || has_checked_step(step->operands.front()));
}

}  // namespace

const Variable& spill(Frame& frame, ir::Expr value, bool copies) {
  const Term origin = value.origin;
  const Type type = value.type;
  const bool in_place = !frame.is_ghost() && !type.is_scalar() &&
                        (type.kind() == TypeKind::Slice ||
                         (!copies && (is_stored(value) || as_step(value) != nullptr)));
  if (in_place) {
    // A borrow must not outlive the value that it is a part of.
    ir::Expr* whole = &value;
    while (as_step(*whole) != nullptr) whole = &subject_of(*whole);
    if (whole != &value && !is_stored(*whole)) {
      const Term written = whole->origin;
      *whole = frame.read(spill(frame, std::move(*whole)), written);
    }
    value = wrapped(ir::Op::Borrow, type, std::move(value));
  }
  Variable& temporary = frame.temporary("value", origin, type);
  if (in_place) temporary.holding = Holding::Borrowed;
  frame.emit(origin, ir::Let{&temporary, std::move(value)});
  return temporary;
}

void Operands::pin(const ir::Expr& place) {
  for (Entry& entry : entries_ | std::views::drop(pinned_from_)) entry.is_index = true;
  pinned_.push_back({&place, entries_.size()});
  skip();
}

// Once a place is lent nothing may read it, and its checks wait for all the other operands.
void Operands::make_way_for_pinned() {
  Footprint all;
  for (const Pinned& each : pinned_) all.add_place(*each.place);

  Footprint earlier;
  bool checks_wait = false;
  auto next = pinned_.begin();
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    for (; next != pinned_.end() && next->end <= i; ++next) {
      earlier.add_place(*next->place);
      checks_wait = checks_wait || has_checked_step(*next->place);
    }
    Entry& entry = entries_[i];
    const ir::Expr& value = *entry.slot;
    const bool is_steady = value.as<ir::Number>() != nullptr ||
                           (value.as<ir::Read>() != nullptr && !all.overlaps(value));
    if (earlier.overlaps(value)) {
      entry.fate = Fate::Copied;
    } else if (entry.is_index ? !is_steady
                              : earlier.affects(value) || (checks_wait && can_fail(value))) {
      entry.fate = Fate::Spilled;
    }
  }
}

// The checker lets a later operand write a place only if what was read from it is a copy.
void Operands::make_way_for_statements() {
  Footprint later;
  bool is_overtaken = false;
  // A later statement may leave the function, and by then the work before it must be counted.
  const auto must_go_first = [&](const ir::Expr& value) {
    return can_fail(value) || (frame_.counts() && works_on_values(frame_.module(), value));
  };
  for (Entry& entry : std::views::reverse(entries_)) {
    const ir::Expr& value = *entry.slot;
    if (later.overlaps(value)) {
      entry.fate = Fate::Copied;
    } else if (entry.fate == Fate::Stays &&
               (later.affects(value) || (is_overtaken && must_go_first(value)))) {
      entry.fate = Fate::Spilled;
    }
    if (&entry == &entries_.front()) break;
    if (entry.fate != Fate::Stays) {
      later.add_moves(value);
      is_overtaken = is_overtaken || can_fail(value);
    }
    later.add_changes(entry.before);
    is_overtaken = is_overtaken || !entry.before.statements.empty();
  }
}

void Operands::finish() {
  if (!pinned_.empty()) make_way_for_pinned();
  make_way_for_statements();
  for (Entry& entry : entries_) {
    frame_.splice(std::move(entry.before));
    if (entry.fate == Fate::Stays) continue;
    const Term origin = entry.slot->origin;
    *entry.slot =
        frame_.take(spill(frame_, std::move(*entry.slot), entry.fate == Fate::Copied), origin);
  }
}

}  // namespace b17::lower
