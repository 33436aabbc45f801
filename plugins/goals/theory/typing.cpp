// What a type says about its values beyond their sort: the range of each i64 in them, and that a
// vector is shorter than 2^63.
#include <unordered_set>

#include "b17/errors.hpp"
#include "theory/theory.hpp"

namespace b17::goals {

Formula Theory::typing(Type type, Formula value, std::uint32_t level) {
  return ranges(type, value, level, Lengths::Bounded);
}

Formula Theory::ranges(Type type, Formula value, std::uint32_t level, Lengths lengths) {
  const auto inner = [&](Type part, Formula of) { return ranges(part, of, level + 1, lengths); };
  switch (type.kind()) {
    case TypeKind::Bool:
    case TypeKind::Int:
      return truth(true);
    case TypeKind::I64:
      return fits_i64(value);
    case TypeKind::Vec:
    case TypeKind::Slice:
    case TypeKind::Seq: {
      const Formula index = bound(smt::kInt, level);
      const Formula at = element(value, index);
      const Formula elements =
          forall({index}, implies(below(index, length(value)), inner(type.element(), at)), {{at}});
      const bool short_enough = lengths == Lengths::Bounded && type.kind() != TypeKind::Seq;
      return short_enough ? length(value) <= kMaxI64 && elements : elements;
    }
    case TypeKind::Multiset:
    case TypeKind::Iset: {
      const Formula member = bound(sort(type.element()), level);
      const Formula present = type.kind() == TypeKind::Iset ? value[member] : 0 < value[member];
      return forall({member}, implies(present, inner(type.element(), member)), {{value[member]}});
    }
    case TypeKind::Map: {
      const Formula key = bound(sort(type.element()), level);
      const Formula entry = value[key];
      const Formula typed =
          inner(type.element(), key) && inner(type.arguments()[1], entry.field(kPresent, 0));
      return forall({key}, implies(entry.has_constructor(kPresent), typed), {{entry}});
    }
    case TypeKind::Tuple: {
      Formulas parts;
      for (std::uint32_t part = 0; part < type.arguments().size(); ++part) {
        parts.push_back(ranges(type.arguments()[part], value.field(0, part), level, lengths));
      }
      return all_of(parts);
    }
    case TypeKind::Data:
      return holds_i64(type) ? validity(type)(value) : truth(true);
    case TypeKind::Parameter:
    case TypeKind::Open:
    case TypeKind::Invalid:
      break;
  }
  throw Fault("the checker left a type open: " + print(type));
}

// Defined by structural recursion. It leaves lengths out: a recursive ghost-fn unfolds only on
// valid arguments, and a type with no i64 should need no proof of that.
Symbol Theory::validity(Type type) {
  if (const auto known = validities_.find(type); known != validities_.end()) return known->second;
  const Symbol valid = declare(Builtin::Valid, "is a " + print(type), {sort(type)}, smt::kBool);
  validities_.emplace(type, valid);

  const Formula value = bound(sort(type), 0);
  const auto constructors = constructors_of(types(), type);
  Formulas cases;
  for (std::uint32_t constructor = 0; constructor < constructors.size(); ++constructor) {
    Formulas fields;
    for (std::uint32_t field = 0; field < constructors[constructor].size(); ++field) {
      fields.push_back(ranges(constructors[constructor][field], value.field(constructor, field), 1,
                              Lengths::Free));
    }
    cases.push_back(implies(value.has_constructor(constructor), all_of(fields)));
  }
  axiom("the i64 ranges in a " + print(type), {valid},
        forall({value}, equal(valid(value), all_of(cases)), {{valid(value)}}));
  return valid;
}

Type Theory::valid_type(smt::FunctionId symbol) const {
  for (const auto& [type, valid] : validities_) {
    if (valid.id() == symbol) return type;
  }
  throw Fault("no type has this validity predicate");
}

bool Theory::holds_i64(Type type) {
  const auto [answer, is_new] = holds_i64_.try_emplace(type, false);
  if (!is_new) return answer->second;
  std::unordered_set<Type> seen;
  for (std::vector<Type> pending{type}; !pending.empty() && !answer->second;) {
    const Type next = pending.back();
    pending.pop_back();
    if (!seen.insert(next).second) continue;
    answer->second = next.kind() == TypeKind::I64;
    const auto parts = next.kind() == TypeKind::Data
                           ? constructors_of(types(), next)
                           : std::vector<std::vector<Type>>{next.arguments()};
    for (const auto& fields : parts) pending.insert(pending.end(), fields.begin(), fields.end());
  }
  return answer->second;
}

}  // namespace b17::goals
