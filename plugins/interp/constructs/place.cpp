#include "constructs/place.hpp"

#include <algorithm>

#include "values/numbers.hpp"
#include "values/words.hpp"

namespace b17::interp {
namespace {

bool repeats(Kind kind) { return is_loop(kind) || is_one_of(kind, Kind::SeqBuild, Kind::SeqOver); }

// Whether a variable may be read once `write` is done. What may run later is taken to be the rest
// of its statement, of the loops around it that the variable outlives, and all that follows them.
bool is_read_after(const Module& module, const Variable& variable, Term write) {
  Term start = write;
  while (start.parent() && !is_statement(start.kind())) start = start.parent();
  bool in_loop = false;
  for (Term outer = write; outer && !is_within(variable.declaration, outer);
       outer = outer.parent()) {
    if (!repeats(outer.kind())) continue;
    in_loop = true;
    if (is_within(start, outer)) start = outer;
  }
  bool is_later = false;
  bool is_read = false;
  walk(variable.scope, [&](Term term) {
    is_later = is_later || term == start;
    if (!is_later || term.kind() != Kind::Variable || &module.variable(term) != &variable) return;
    is_read = is_read || in_loop || !is_within(term, write);
  });
  return is_read || !is_later;
}

}  // namespace

Place::Place(Routine& routine, Term place, Term write) : module_(routine.module()), write_(write) {
  add_path(routine, place);
  for (const Variable* borrow : routine.local_borrows()) {
    if (!borrow->is_visible_at(write) || !is_read_after(module_, *borrow, write)) {
      ended_borrows_.push_back(borrow->slot);
    }
  }
}

void Place::add_path(Routine& routine, Term place) {
  if (place.kind() == Kind::Variable) {
    root_ = routine.slot(place);
    is_lent_ = module_.variable(place).holding == Holding::Lent;
    return;
  }
  const Terms operands = place.operands();
  add_path(routine, operands[0]);
  Step step{.node = place, .is_indexed = is_one_of(place.kind(), Kind::Idx, Kind::SetIdx)};
  if (step.is_indexed) {
    indexes_.push_back(compile(routine, operands[1], Use::Runtime));
    step.site = &routine.site(Family::Bounds, place, Use::Runtime);
  } else if (place.kind() == Kind::Slice) {
    for (const Term end : {view::Slice(place).from, view::Slice(place).to}) {
      if (end) indexes_.push_back(compile(routine, end, Use::Runtime));
    }
    step.site = &routine.site(Family::Bounds, place, Use::Runtime);
    has_slice_ = true;
  } else {
    step.field = routine.meaning(place).field;
  }
  if (place.kind() == Kind::Field) {
    step.constructor = constructor_of(routine.meaning(place));
    step.site = &routine.site(Family::Field, place, Use::Runtime);
  }
  path_.push_back(step);
}

Cell Place::index_cell(Term index, std::int64_t word) const {
  return is_u64(module_.type_of(index)) ? unsigned_cell(word) : Cell::integer(word);
}

void Place::narrow(const Step& step, Stretch& stretch, const std::int64_t*& next) const {
  const view::Slice slice(step.node);
  const Cell from = slice.from ? index_cell(slice.from, *next++) : count_cell(0);
  const Cell to = slice.to ? index_cell(slice.to, *next++) : count_cell(stretch.count);
  if (!is_stretch(from, to, stretch.count)) slice_fault(*step.site, stretch.count, from, to);
  step.site->decided = true;
  stretch.from += static_cast<std::size_t>(from.word());
  stretch.count = static_cast<std::size_t>(to.word() - from.word());
}

Place::Stretch Place::follow(Machine& machine, Indexes& indexes) const {
  const auto all_of = [](Cell& cell) {
    return Stretch{&cell, 0, cell.has_object() ? cell.size() : 0};
  };
  Stretch stretch = all_of(machine.frame[root_]);
  const std::int64_t* next = indexes.data();
  for (const Step& step : path_) {
    if (step.node.kind() == Kind::Slice) {
      narrow(step, stretch, next);
    } else {
      const std::size_t position = position_in(step, *stretch.whole, stretch.count, next);
      stretch = all_of(enter(machine, step, *stretch.whole, stretch.from + position));
    }
  }
  return stretch;
}

Place::Stretch Place::reach_elements(Machine& machine, Indexes& indexes) const {
  const Stretch stretch = follow(machine, indexes);
  make_writable(machine, write_, *stretch.whole);
  return stretch;
}

void Place::end_borrows(Machine& machine) const {
  for (const std::uint32_t slot : ended_borrows_) machine.frame[slot] = {};
}

void Place::take_ownership(Machine& machine, const Term& node, Cell& cell) const {
  end_borrows(machine);
  const bool is_borrower = is_lent_ && &cell == &machine.frame[root_];
  if (cell.is_writable() || (is_borrower && cell.is_loan() && !cell.is_shared())) return;
  machine.check_memory(node, cell.size());
  cell.unshare();
}

}  // namespace b17::interp
