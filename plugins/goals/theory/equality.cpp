// `==`. A solver finds two sequences equal by their elements only where it is asked to.
#include <algorithm>
#include <cstdint>
#include <set>
#include <vector>

#include "theory/theory.hpp"

namespace b17::goals {
namespace {

// The sort itself, and those of all that its values can hold at any depth.
std::set<smt::SortId> sorts_within(const Theory& theory, smt::SortId sort) {
  std::set<smt::SortId> found{sort};
  std::vector<smt::SortId> pending{sort};
  const auto add = [&](smt::SortId part) {
    if (found.insert(part).second) pending.push_back(part);
  };
  while (!pending.empty()) {
    const smt::SortId next = pending.back();
    pending.pop_back();
    if (theory.is_sequence(next)) add(theory.element_sort(next));
    for (const auto& fields : theory.store().sort(next).constructors) {
      std::ranges::for_each(fields, add);
    }
  }
  return found;
}

}  // namespace

Formula Theory::same(Formula left, Formula right) {
  if (is_sequence(left.sort())) return sequences(left.sort()).same_elements(left, right);
  const std::optional<Symbol> by_fields =
      encoding().is_b17_2 ? comparison_by_fields(left.sort()) : std::nullopt;
  return by_fields ? (*by_fields)(left, right) : equal(left, right);
}

// For a datatype that holds a sequence. A field that leads back to the type is left to plain
// equality, or the comparison would unfold without end.
std::optional<Symbol> Theory::comparison_by_fields(smt::SortId sort) {
  const auto [known, is_new] = field_comparisons_.try_emplace(sort);
  if (!is_new) return known->second;
  const auto constructors = store().sort(sort).constructors;
  std::set<smt::SortId> compared;
  for (const std::vector<smt::SortId>& fields : constructors) {
    for (const smt::SortId field : fields) {
      const std::set<smt::SortId> parts = sorts_within(*this, field);
      if (!parts.contains(sort) &&
          std::ranges::any_of(parts, [&](smt::SortId part) { return is_sequence(part); })) {
        compared.insert(field);
      }
    }
  }
  if (compared.empty()) return std::nullopt;
  const Symbol compare = declare(Builtin::SameElements, "==", {sort, sort}, smt::kBool);
  known->second = compare;

  const Formula a = bound(sort, 0);
  const Formula b = bound(sort, 1);
  Formulas facts{equal(compare(a, b), equal(a, b))};
  for (std::uint32_t constructor = 0; constructor < constructors.size(); ++constructor) {
    Formulas agree{a.has_constructor(constructor), b.has_constructor(constructor)};
    for (std::uint32_t field = 0; field < constructors[constructor].size(); ++field) {
      const Formula left = a.field(constructor, field);
      const Formula right = b.field(constructor, field);
      agree.push_back(compared.contains(left.sort()) ? same(left, right) : equal(left, right));
    }
    facts.push_back(implies(all_of(agree), compare(a, b)));
  }
  axiom("equality by fields", {compare}, forall({a, b}, all_of(facts), {{compare(a, b)}}));
  return compare;
}

}  // namespace b17::goals
