// The points of a `forall`, an `exists` or an `iset-of`, as its guard bounds them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "binders/domain.hpp"
#include "compiler.hpp"

namespace b17::interp {

class Binders {
 public:
  Binders(Routine& routine, Term quantifier);

  // Called with all binders set in the frame. It returns false once it needs no more points,
  // which only an exploring run heeds.
  using Visit = std::function<bool()>;
  // Says whether no point was left out that could matter.
  bool enumerate(Machine& machine, const Visit& visit) const;
  // Whether a value that has the shape of a binder's type is one of its values.
  bool admits(std::size_t level, const Cell& value) const;

 private:
  // What one conjunct of the guard tells, while some binders have their values and others not.
  struct Constraint {
    enum class Form : std::uint8_t {
      Test,    // `value` names no open binder
      Bound,   // `binder RELATION value`
      Order,   // `binder RELATION other`, both open
      Member,  // `(contains value binder)`
    };
    Form form = Form::Test;
    std::size_t binder = 0;
    Kind relation = Kind::Equal;
    const Expr* value = nullptr;
    std::size_t other = 0;
  };
  struct Walk {
    Machine& machine;
    const Visit& visit;
    bool complete = true;
    bool satisfied = false;
    std::uint64_t breadth = 1;  // how many points the outer binders' types alone have given
  };

  std::optional<std::size_t> open_binder(Term term, std::size_t level) const;
  bool is_closed(Term term, std::size_t level) const;
  std::optional<Constraint> read(Term conjunct, std::size_t level) const;
  const std::vector<Constraint>& constraints(std::size_t level) const;
  Domain domain(Machine& machine, std::size_t level) const;
  bool bound_by_type(Walk& walk, std::size_t level, Domain& values) const;
  void narrow(Machine& machine, std::size_t level, Domain& values) const;
  void sample(Walk& walk, std::size_t level, const Domain& values) const;
  void descend(Walk& walk, std::size_t level) const;
  void try_value(Walk& walk, std::size_t level, const Cell& value) const;

  Routine& routine_;
  Term quantifier_;
  std::vector<const Variable*> variables_;
  std::vector<Term> guard_;
  // For each binder, once it has been reached.
  mutable std::vector<std::optional<std::vector<Constraint>>> constraints_;
};

}  // namespace b17::interp
