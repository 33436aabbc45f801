// The condition or subject that a statement branches on. In ghost code it may be unknown; the
// statement is then listed as unchecked, and ends as Flow::Undecided.
#pragma once

#include "compiler.hpp"

namespace b17::interp {

inline bool is_in_ghost_code(Term statement) {
  for (Term outer = statement; outer; outer = outer.parent()) {
    if (is_one_of(outer.kind(), Kind::Lemma, Kind::GhostIf, Kind::AssertBy)) return true;
  }
  return false;
}

class Scrutinee {
 public:
  Scrutinee(Routine& routine, Term statement, Term subject)
      : undecided_(is_in_ghost_code(statement) ? &routine.site(Family::Assert, statement)
                                               : nullptr),
        subject_(compile(routine, subject, undecided_ != nullptr ? Use::Ghost : Use::Runtime)) {}

  Cell subject(Machine& machine) const {
    Cell value = subject_->value(machine);
    if (value.is_unknown()) machine.note(*undecided_, false);
    return value;
  }
  [[gnu::always_inline]] Truth test(Machine& machine) const {
    if (undecided_ == nullptr) return subject_->word(machine) != 0 ? Truth::True : Truth::False;
    return truth_of(subject(machine));
  }

 private:
  Site* undecided_;
  ExprPtr subject_;
};

}  // namespace b17::interp
