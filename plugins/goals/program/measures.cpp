#include "program/measures.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace b17::goals {

Formulas parts_of_measure(Formula measure) {
  if (measure.sort() == smt::kInt) return {measure};
  Formulas parts(measure.store().sort(measure.sort()).constructors.at(0).size());
  for (std::uint32_t part = 0; part < parts.size(); ++part) parts[part] = measure.field(0, part);
  return parts;
}

Formula is_lower(const Formulas& after, const Formulas& before) {
  const Formula any = after.at(0);
  Formula lower = any.with(any.store().truth(after.size() > before.size()));
  for (std::size_t i = std::min(after.size(), before.size()); i-- > 0;) {
    lower = (0 <= before[i] && after[i] < before[i]) || (equal(after[i], before[i]) && lower);
  }
  return lower;
}

Formula is_lower(Formula after, Formula before) {
  return is_lower(parts_of_measure(after), parts_of_measure(before));
}

}  // namespace b17::goals
