#include "program/patterns.hpp"

#include <cstddef>
#include <cstdint>

namespace b17::goals {
namespace {

using Form = ir::Pattern::Form;

Formula bind_pattern(const ir::Pattern& pattern, Formula value, Scope& scope) {
  switch (pattern.form) {
    case Form::Anything:
      if (pattern.whole != nullptr) scope.values[pattern.whole->slot] = value;
      return value.with(value.store().truth(true));
    case Form::Literal:
      if (value.sort() == smt::kBool) return pattern.literal.sign() != 0 ? value : !value;
      return equal(value, value.number(pattern.literal));
    case Form::Constructor:
      break;
  }
  Formula fits = value.has_constructor(pattern.constructor);
  for (std::uint32_t field = 0; field < pattern.parts.size(); ++field) {
    fits =
        fits && bind_pattern(pattern.parts[field], value.field(pattern.constructor, field), scope);
  }
  return fits;
}

bool can_overlap(const ir::Pattern& one, const ir::Pattern& other) {
  if (one.form == Form::Anything || other.form == Form::Anything) return true;
  if (one.form == Form::Literal) return one.literal == other.literal;
  if (one.constructor != other.constructor) return false;
  for (std::size_t i = 0; i < one.parts.size(); ++i) {
    if (!can_overlap(one.parts[i], other.parts[i])) return false;
  }
  return true;
}

}  // namespace

Formula Matcher::next(const ir::Pattern& pattern, Scope& scope) {
  const Formula fits = bind_pattern(pattern, subject_, scope);
  smt::Exprs conditions{fits};
  for (const Arm& arm : earlier_) {
    if (can_overlap(*arm.pattern, pattern)) conditions.push_back(!arm.fits);
  }
  earlier_.push_back({&pattern, fits});
  return fits.with(fits.store().conjunction(conditions));
}

ir::Variables variables_of(const ir::Pattern& pattern) {
  ir::Variables variables;
  if (pattern.whole != nullptr) variables.push_back(pattern.whole);
  for (const ir::Pattern& part : pattern.parts) {
    const ir::Variables inner = variables_of(part);
    variables.insert(variables.end(), inner.begin(), inner.end());
  }
  return variables;
}

}  // namespace b17::goals
