// Assignment to a part of a ghost variable. If anything about it is unknown, so is the variable.
#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "compiler.hpp"
#include "constructs/sets.hpp"
#include "machine/faults.hpp"
#include "values/numbers.hpp"

namespace b17::interp {
namespace {

class GhostWrite final : public Stmt {
 public:
  GhostWrite(Routine& routine, Term term)
      : Stmt(term),
        root_(routine.slot(place_root(view::Write(term).place))),
        value_(routine.ghost(view::Write(term).value)) {
    for (Term at = view::Write(term).place; !at.is_atom(); at = at.operands()[0]) {
      Step step{.node = at, .meaning = &routine.meaning(at)};
      if (at.kind() == Kind::Idx) {
        step.index = &routine.ghost(at.operands()[1]);
        step.site = &routine.site(Family::Bounds, at);
      } else if (at.kind() == Kind::Field) {
        step.site = &routine.site(Family::Field, at);
      } else if (at.kind() != Kind::Get) {
        fail_on_kind(at.kind(), "a step of a ghost place");
      }
      path_.insert(path_.begin(), step);
    }
  }

  Flow perform(Machine& machine) const override {
    if (!machine.checking) return Flow::Next;
    std::vector<Cell> operands;
    operands.reserve(path_.size() + 1);
    for (const Step& step : path_) {
      operands.push_back(step.index != nullptr ? step.index->value(machine)
                                               : count_cell(step.meaning->field));
    }
    operands.push_back(listed(machine, term(), value_.value(machine)));
    Cell* cell = &machine.frame[root_];
    if (cell->is_unknown() || std::ranges::any_of(operands, &Cell::is_unknown)) {
      *cell = {};
      return Flow::Next;
    }
    for (std::size_t at = 0; at < path_.size(); ++at) {
      cell = &enter(machine, path_[at], *cell, operands[at]);
    }
    *cell = std::move(operands.back());
    return Flow::Next;
  }

 private:
  struct Step {
    Term node;
    const Meaning* meaning = nullptr;
    const Expr* index = nullptr;
    Site* site = nullptr;
  };

  Cell& enter(Machine& machine, const Step& step, Cell& whole, const Cell& index) const {
    if (step.index != nullptr && !is_below(index, whole.size())) {
      write_fault(*step.site, whole.size(), index);
    } else if (whole.tag() == Tag::Data &&
               whole.object().constructor != constructor_of(*step.meaning)) {
      field_fault(*step.site, whole);
    }
    if (step.site != nullptr) step.site->decided = true;
    if (!whole.is_writable()) {
      machine.check_memory(term(), whole.size());
      whole.unshare();
    }
    return whole.edit(static_cast<std::size_t>(index.word()));
  }

  std::uint32_t root_;
  const Expr& value_;
  std::vector<Step> path_;
};

}  // namespace

StmtPtr compile_ghost_write(Routine& routine, Term term) {
  return std::make_unique<GhostWrite>(routine, term);
}

}  // namespace b17::interp
