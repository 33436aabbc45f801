// `forall` and `exists`.
#include <memory>

#include "binders/binders.hpp"
#include "compiler.hpp"

namespace b17::interp {
namespace {

class Quantifier final : public Expr {
 public:
  Quantifier(Routine& routine, Term term)
      : Expr(term),
        binders_(routine, term),
        body_(routine.ghost(view::Quantifier(term).body)),
        deciding_(term.kind() == Kind::Exists) {}

  Cell value(Machine& machine) const override {
    machine.step(term());
    struct {
      Machine& machine;
      bool decided = false;
      bool unknown = false;
    } seen{machine};
    const bool complete = binders_.enumerate(machine, [this, &seen] {
      const Cell truth = body_.value(seen.machine);
      seen.decided = seen.decided || truth.is(deciding_);
      seen.unknown = seen.unknown || truth.is_unknown();
      return !seen.decided;
    });
    if (seen.decided) return Cell::boolean(deciding_);
    return complete && !seen.unknown ? Cell::boolean(!deciding_) : Cell();
  }

 private:
  Binders binders_;
  const Expr& body_;
  bool deciding_;  // the value of the body at one point that settles the whole
};

}  // namespace

ExprPtr compile_quantifier(Routine& routine, Term term) {
  return std::make_unique<Quantifier>(routine, term);
}

}  // namespace b17::interp
