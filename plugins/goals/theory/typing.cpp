// What a type says about its values beyond their sort: the range of each sized integer in them, and
// that a vector is shorter than 2^63.
#include <algorithm>
#include <cstddef>
#include <string>
#include <unordered_set>
#include <vector>

#include "b17/errors.hpp"
#include "theory/ranges.hpp"
#include "theory/theory.hpp"

namespace b17::goals {
namespace {

// The ranges in a type of this many parts are stated only for the parts that are read.
constexpr std::size_t kLargeType = 512;

// Whether it is that large without looking inside data types. Substitution can share its parts.
bool is_large_as_written(Type type) {
  std::vector<Type> parts{type};
  for (std::size_t next = 0; next < parts.size() && parts.size() < kLargeType; ++next) {
    const Type part = parts[next];
    if (part.kind() == TypeKind::Data) continue;
    parts.insert(parts.end(), part.arguments().begin(), part.arguments().end());
  }
  return parts.size() >= kLargeType;
}

}  // namespace

Formula Theory::typing(Type type, Formula value, std::uint32_t level) {
  return ranges(type, value, level, Lengths::Bounded);
}

Formula Theory::ranges(Type type, Formula value, std::uint32_t level, Lengths lengths) {
  const bool branches = is_one_of(type.kind(), TypeKind::Tuple, TypeKind::Map);
  if (!branches || !is_large_as_written(type)) return ranges_of_parts(type, value, level, lengths);
  return has_limits(type) ? validity(type)(value) : truth(true);
}

Formula Theory::ranges_of_parts(Type type, Formula value, std::uint32_t level, Lengths lengths) {
  const auto inner = [&](Type part, Formula of) { return ranges(part, of, level + 1, lengths); };
  switch (type.kind()) {
    case TypeKind::Bool:
    case TypeKind::Int:
    case TypeKind::Parameter:
      return truth(true);
    case TypeKind::I64:
      return fits_i64(value);
    case TypeKind::Sized: {
      const IntegerRange range = range_of(type).value();
      return number(range.min) <= value && value <= number(range.max);
    }
    case TypeKind::Vec:
    case TypeKind::Slice:
    case TypeKind::Seq: {
      const Formula index = bound(smt::kInt, level);
      const Formula at = element(value, index);
      const Formula elements =
          encoding().whole_sequences && has_limits(type.element())
              ? validity_of_elements(type.element())(value)
              : forall({index}, implies(below(index, length(value)), inner(type.element(), at)),
                       {{at}});
      const bool short_enough =
          (lengths == Lengths::Bounded || encoding().is_b17_2) && type.kind() != TypeKind::Seq;
      return short_enough ? length(value) <= kMaxI64 && elements : elements;
    }
    case TypeKind::Multiset:
    case TypeKind::Iset: {
      const Formula member = bound(sort(type.element()), level);
      Formula present = value[member];
      // An instance of a generic item may hold nothing outside its type, not even a negative count.
      if (type.kind() == TypeKind::Multiset) {
        present = encoding().is_b17_2 ? !equal(present, 0) : 0 < present;
      }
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
      return has_limits(type) ? validity(type)(value) : truth(true);
    case TypeKind::Open:
    case TypeKind::Invalid:
      break;
  }
  throw Fault("the checker left a type open: " + print(type));
}

// Defined by structural recursion. Before B17-2, where it guards binders, it leaves lengths out: a
// recursive ghost-fn unfolds only on valid arguments, and a type with no i64 should need no proof.
Symbol Theory::validity(Type type) {
  if (const auto known = validities_.find(type); known != validities_.end()) return known->second;
  const Symbol valid = declare(Builtin::Valid, "is a " + label_of(type), {sort(type)}, smt::kBool);
  validities_.emplace(type, valid);

  const Formula value = bound(sort(type), 0);
  const auto define_eagerly = [&](Formula meaning) {
    axiom("the i64 ranges in a " + label_of(type), {valid},
          forall({value}, equal(valid(value), meaning), {{valid(value)}}));
    return valid;
  };
  if (!is_one_of(type.kind(), TypeKind::Data, TypeKind::Tuple)) {
    return define_eagerly(ranges_of_parts(type, value, 1, Lengths::Free));
  }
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
  if (unfolded_size(type) < kLargeType) return define_eagerly(all_of(cases));
  define_validity_on_use(type, valid, equal(valid(value), all_of(cases)));
  return valid;
}

// It is never unfolded to be proved, so only these laws and the facts of a path can show it.
Symbol Theory::validity_of_elements(Type member) {
  const Type type = types().make(TypeKind::Seq, {member});
  if (const auto known = validities_.find(type); known != validities_.end()) return known->second;
  const Symbol valid = declare(Builtin::Valid, "is a " + label_of(type), {sort(type)}, smt::kBool);
  validities_.emplace(type, valid);

  const SequenceSymbols& seq = sequences(sort(type));
  const Formula s = bound(sort(type), 0);
  const Formula t = bound(sort(type), 1);
  const Formula x = bound(sort(member), 2);
  const Formula k = bound(smt::kInt, 3);
  const auto is_member = [&](Formula value) { return ranges(member, value, 4, Lengths::Free); };
  const std::string name = "the type of the elements of a " + label_of(type);
  const Formula at = seq.element(s, k);
  axiom(name, {valid, seq.element},
        forall({s, k}, implies(valid(s) && below(k, seq.length(s)), is_member(at)),
               {{valid(s), at}}));
  axiom(name, {valid, seq.empty}, valid(seq.empty()));
  const auto passes_to = [&](Formula made, const Formulas& variables, Formula condition) {
    axiom(name, {valid, Symbol(store(), made.function())},
          forall(variables, implies(condition, valid(made)), {{made}}));
  };
  const Formula is_split = valid(s) && up_to(k, seq.length(s));
  passes_to(seq.take(s, k), {s, k}, is_split);
  passes_to(seq.drop(s, k), {s, k}, is_split);
  passes_to(seq.concat(s, t), {s, t}, valid(s) && valid(t));
  passes_to(seq.unit(x), {x}, is_member(x));
  passes_to(seq.repeat(k, x), {x, k}, 0 <= k && is_member(x));
  passes_to(seq.update(s, k, x), {s, x, k}, valid(s) && below(k, seq.length(s)) && is_member(x));
  return valid;
}

// The same definition, but it fires only on a value that is built or has a field read.
void Theory::define_validity_on_use(Type type, Symbol valid, Formula definition) {
  const std::string name = "the i64 ranges in a " + label_of(type);
  const Formula value = bound(sort(type), 0);
  const auto constructors = constructors_of(types(), type);
  std::vector<Formulas> any_read;
  for (std::uint32_t constructor = 0; constructor < constructors.size(); ++constructor) {
    const auto count = static_cast<std::uint32_t>(constructors[constructor].size());
    Formulas fields;
    Formulas in_range;
    for (std::uint32_t field = 0; field < count; ++field) {
      const Type field_type = constructors[constructor][field];
      any_read.push_back({value.field(constructor, field)});
      fields.push_back(bound(sort(field_type), field));
      in_range.push_back(ranges(field_type, fields.back(), count, Lengths::Free));
    }
    const Formula built = valid(construct(sort(type), constructor, fields));
    axiom(name, {valid}, forall(fields, equal(built, all_of(in_range)), {{built}}));
  }
  axiom(name, {valid}, forall({value}, definition, any_read));
}

// Its parts at any depth, up to kLargeType. A mention of a type within itself counts as one.
std::size_t Theory::unfolded_size(Type type) {
  if (const auto [known, is_new] = unfolded_sizes_.try_emplace(type, 1); !is_new) {
    return known->second;
  }
  const auto parts = type.kind() == TypeKind::Data
                         ? constructors_of(types(), type)
                         : std::vector<std::vector<Type>>{type.arguments()};
  std::size_t size = 1;
  for (const std::vector<Type>& fields : parts) {
    for (const Type field : fields) size = std::min(size + unfolded_size(field), kLargeType);
  }
  return unfolded_sizes_[type] = size;
}

Type Theory::valid_type(smt::FunctionId symbol) const {
  for (const auto& [type, valid] : validities_) {
    if (valid.id() == symbol) return type;
  }
  throw Fault("no type has this validity predicate");
}

bool Theory::has_limits(Type type) {
  const auto [answer, is_new] = has_limits_.try_emplace(type, false);
  if (!is_new) return answer->second;
  std::unordered_set<Type> seen;
  for (std::vector<Type> pending{type}; !pending.empty() && !answer->second;) {
    const Type next = pending.back();
    pending.pop_back();
    if (!seen.insert(next).second) continue;
    answer->second =
        next.is_sized_integer() ||
        (encoding().is_b17_2 && is_one_of(next.kind(), TypeKind::Vec, TypeKind::Slice));
    const auto parts = next.kind() == TypeKind::Data
                           ? constructors_of(types(), next)
                           : std::vector<std::vector<Type>>{next.arguments()};
    for (const auto& fields : parts) pending.insert(pending.end(), fields.begin(), fields.end());
  }
  return answer->second;
}

}  // namespace b17::goals
