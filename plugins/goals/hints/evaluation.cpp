#include "hints/evaluation.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>

#include "hints/evaluator.hpp"

namespace b17::goals {
namespace {

using smt::Op;

// A longer sequence is left to its length, as is the rest of a value with this many parts.
constexpr std::size_t kMaxPartsStated = 256;

// Gathers equations that pin a term to a value, part by part.
class Pinning {
 public:
  explicit Pinning(Theory& theory) : theory_(theory) {}

  Formula of(Formula term, const Closed& value) && {
    pin(term, value);
    return theory_.all_of(equations_);
  }

 private:
  void pin(Formula term, const Closed& value) {
    if (equations_.size() > kMaxPartsStated) return;
    const std::vector<Closed>& parts = value.parts();
    if (term.sort() == smt::kBool) {
      equations_.push_back(value.truth() ? term : !term);
    } else if (term.sort() == smt::kInt) {
      equations_.push_back(equal(term, theory_.number(value.number())));
    } else if (theory_.is_sequence(term.sort())) {
      equations_.push_back(equal(theory_.length(term), std::ssize(parts)));
      for (std::size_t i = 0; i < parts.size() && parts.size() <= kMaxPartsStated; ++i) {
        pin(theory_.element(term, theory_.number(static_cast<std::int64_t>(i))), parts[i]);
      }
    } else if (theory_.store().sort(term.sort()).kind == smt::SortKind::Datatype) {
      const auto constructor = static_cast<std::uint32_t>(value.number().to_i64());
      equations_.push_back(term.has_constructor(constructor));
      for (std::uint32_t i = 0; i < parts.size(); ++i) pin(term.field(constructor, i), parts[i]);
    }
  }

  Theory& theory_;
  Formulas equations_;
};

// A solver works out arithmetic and logic by itself, and needs no help with a sequence that only
// stands inside another.
bool is_worth_stating(Formula term, const Definitions& definitions) {
  if (term.op() == Op::Select) return true;
  const Formulas operands = term.operands();
  if (term.op() == Op::Equal) {
    return term.store().sort(operands.front().sort()).kind == smt::SortKind::Array;
  }
  if (term.op() != Op::Apply || operands.empty()) return false;
  return is_one_of(term.sort(), smt::kBool, smt::kInt) ||
         definitions.functions.contains(term.function());
}

void state_values_if(Formula premise, Theory& theory, const Definitions& definitions) {
  Evaluator evaluator(theory, definitions);
  const auto state = [&](Formula term, const Closed& value) {
    theory.state_about(term, "the value of a closed term",
                       implies(premise, Pinning(theory).of(term, value)));
  };
  // Operands come first, so a long chain of definitions is evaluated without deep recursion.
  const std::size_t count = theory.store().size();
  for (std::size_t id = 0; id < count; ++id) {
    const Formula term(theory.store(), static_cast<smt::Expr>(id));
    if (!term.is_ground() || term.op() == Op::Trigger) continue;
    if (term.op() == Op::Apply && theory.meaning(term.function()) == Builtin::Place) continue;
    const std::optional<Closed> value = evaluator.value_of(term);
    if (value && is_worth_stating(term, definitions)) state(term, *value);
  }
  for (const Formula quantifier : definitions.closed_quantifiers) {
    if (const std::optional<Closed> value = evaluator.value_of(quantifier))
      state(quantifier, *value);
  }
}

// In B17-2 a function whose goals fail may leave its result's type, so its values count only where
// its definition does. An axiom has one basis, so each definition gets a proposition of its own.
Formula definitions_count(Theory& theory, const Definitions& definitions) {
  if (!theory.encoding().is_b17_2) return theory.truth(true);
  Formulas each;
  for (const std::uint32_t basis : definitions.bases) {
    const Symbol counts = theory.declare(Builtin::None, "counts", {}, smt::kBool);
    theory.axiom("a definition counts", {counts}, counts(), basis);
    each.push_back(counts());
  }
  return theory.all_of(each);
}

}  // namespace

void state_closed_values(Theory& theory, const Definitions& definitions) {
  const Formula defined = definitions_count(theory, definitions);
  state_values_if(defined, theory, definitions);
  if (definitions.reveals.empty()) return;
  Definitions revealed = definitions;
  for (const Formula flag : definitions.reveals)
    revealed.constants.emplace(flag, theory.truth(true));
  state_values_if(defined && theory.all_of(definitions.reveals), theory, revealed);
}

}  // namespace b17::goals
