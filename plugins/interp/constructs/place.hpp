// A place in runtime code. Its indexes are evaluated first, and only later is each step of its path
// checked, from the root down.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "compiler.hpp"
#include "machine/faults.hpp"

namespace b17::interp {

class Place {
 public:
  // Kept by whoever evaluates them, since a recursive call may come to the same place meanwhile.
  class Indexes {
    friend class Place;
    static constexpr std::size_t kFew = 4;
    std::array<std::int64_t, kFew> few_;
    std::unique_ptr<std::vector<std::int64_t>> many_;
    std::int64_t* data() { return many_ ? many_->data() : few_.data(); }
  };
  // Some elements of a sequence.
  struct Stretch {
    Cell* whole = nullptr;
    std::size_t from = 0;
    std::size_t count = 0;
  };

  // `write` is the form that writes it. A `set-idx` stands for the place of its element.
  Place(Routine& routine, Term place, Term write);

  bool is_slice() const { return !path_.empty() && path_.back().node.kind() == Kind::Slice; }

  [[gnu::always_inline]] void evaluate(Machine& machine, Indexes& indexes) const {
    if (indexes_.size() > Indexes::kFew) [[unlikely]] {
      indexes.many_ = std::make_unique<std::vector<std::int64_t>>(indexes_.size());
    }
    std::int64_t* next = indexes.data();
    for (const ExprPtr& index : indexes_) *next++ = index->word(machine);
  }

  // All above the cell is then this frame's alone.
  [[gnu::always_inline]] Cell& reach(Machine& machine, Indexes& indexes) const {
    if (has_slice_) [[unlikely]]
      return *follow(machine, indexes).whole;
    Cell* cell = &machine.frame[root_];
    const std::int64_t* next = indexes.data();
    for (const Step& step : path_) {
      cell = &enter(machine, step, *cell, position_in(step, *cell, cell->size(), next));
    }
    return *cell;
  }
  // Of a vector or a slice, which may then be written in place.
  Stretch reach_elements(Machine& machine, Indexes& indexes) const;

  [[gnu::always_inline]] void make_writable(Machine& machine, const Term& node, Cell& cell) const {
    if (!cell.is_writable()) [[unlikely]]
      take_ownership(machine, node, cell);
  }
  // Empties the variables that borrowed a part of something and are not read again. They would
  // otherwise make each write copy what they share.
  void end_borrows(Machine& machine) const;

 private:
  struct Step {
    Term node;
    Site* site = nullptr;
    const DataConstructor* constructor = nullptr;
    std::uint32_t field = 0;
    bool is_indexed = false;
  };

  [[gnu::always_inline]] std::size_t position_in(const Step& step, const Cell& cell,
                                                 std::size_t length,
                                                 const std::int64_t*& next) const {
    if (step.is_indexed) {
      const auto position = static_cast<std::uint64_t>(*next++);
      if (position >= length) write_fault(*step.site, length, index_cell(step.node[2], next[-1]));
      return position;
    }
    if (step.constructor != nullptr && cell.object().constructor != step.constructor) {
      field_fault(*step.site, cell);
    }
    return step.field;
  }
  [[gnu::always_inline]] Cell& enter(Machine& machine, const Step& step, Cell& cell,
                                     std::size_t position) const {
    if (step.site != nullptr) step.site->decided = true;
    make_writable(machine, step.node, cell);
    return cell.edit(position);
  }
  void add_path(Routine& routine, Term place);
  Cell index_cell(Term index, std::int64_t word) const;
  void narrow(const Step& step, Stretch& stretch, const std::int64_t*& next) const;
  Stretch follow(Machine& machine, Indexes& indexes) const;
  void take_ownership(Machine& machine, const Term& node, Cell& cell) const;

  const Module& module_;
  Term write_;
  std::uint32_t root_ = 0;
  bool is_lent_ = false;  // the root is a `&mut` parameter
  bool has_slice_ = false;
  std::vector<Step> path_;
  Exprs indexes_;
  std::vector<std::uint32_t> ended_borrows_;
};

}  // namespace b17::interp
