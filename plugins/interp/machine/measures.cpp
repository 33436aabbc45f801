#include "machine/measures.hpp"

#include <algorithm>
#include <span>

#include "values/compare.hpp"
#include "values/describe.hpp"
#include "values/numbers.hpp"

namespace b17::interp {
namespace {

Cell as_number(const Cell& part) {
  if (part.tag() == Tag::Bool) return Cell::integer(part.word());
  if (part.tag() == Tag::Sequence) return count_cell(part.size());
  if (part.tag() == Tag::Data) return Cell::integer(rank_of(part));
  return part.tag() <= Tag::Big ? part : Cell();
}

std::span<const Cell> parts_of(const Cell& measure) {
  return measure.tag() == Tag::Tuple ? measure.items() : std::span(&measure, 1);
}

}  // namespace

Cell as_measure(const Cell& value) {
  if (value.tag() != Tag::Tuple) return as_number(value);
  Cell measure = Cell::compound(Tag::Tuple, value.size());
  for (const Cell& part : value.items()) measure.append(as_number(part));
  return std::ranges::any_of(measure.items(), &Cell::is_unknown) ? Cell() : measure;
}

bool falls(const Cell& before, const Cell& after) {
  const std::span<const Cell> old_parts = parts_of(before);
  const std::span<const Cell> new_parts = parts_of(after);
  const auto [was, is] = std::ranges::mismatch(old_parts, new_parts, same);
  if (is == new_parts.end()) return false;
  return was == old_parts.end() || (precedes(*is, *was) && !is_negative(*was));
}

std::string measure_text(const Cell& measure) { return describe_cell(measure, Spelling::Infix); }

}  // namespace b17::interp
