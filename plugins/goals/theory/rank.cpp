// `rank`: not negative, and smaller for each data value inside another.
#include <functional>

#include "theory/theory.hpp"

namespace b17::goals {
namespace {

// A data value reached through tuple parts and sequence elements.
struct Descendant {
  Type type;
  Formula value;
  Formulas variables;  // those of the axiom, with one more for each index on the way
  Formula guard;
};

void for_each_descendant(Theory& theory, Descendant from,
                         const std::function<void(const Descendant&)>& visit) {
  if (from.type.kind() == TypeKind::Data) {
    visit(from);
  } else if (from.type.kind() == TypeKind::Tuple) {
    for (std::uint32_t part = 0; part < from.type.arguments().size(); ++part) {
      for_each_descendant(
          theory,
          {from.type.arguments()[part], from.value.field(0, part), from.variables, from.guard},
          visit);
    }
  } else if (from.type.is_sequence()) {
    const Formula index =
        theory.bound(smt::kInt, static_cast<std::uint32_t>(from.variables.size()));
    from.variables.push_back(index);
    for_each_descendant(theory,
                        {from.type.element(), theory.element(from.value, index), from.variables,
                         from.guard && below(index, theory.length(from.value))},
                        visit);
  }
}

}  // namespace

Formula Theory::rank(Type type, Formula value) {
  const auto [known, is_new] = ranks_.try_emplace(sort(type));
  if (is_new) {
    known->second = declare(Builtin::Rank, "rank", {sort(type)}, smt::kInt);
    add_rank_axioms(type, known->second);
  }
  return known->second(value);
}

void Theory::add_rank_axioms(Type type, Symbol rank_of) {
  const Formula whole = bound(sort(type), 0);
  axiom("rank is not negative", {rank_of},
        forall({whole}, 0 <= rank_of(whole), {{rank_of(whole)}}));

  const auto constructors = constructors_of(types(), type);
  for (std::uint32_t constructor = 0; constructor < constructors.size(); ++constructor) {
    const std::vector<Type>& field_types = constructors[constructor];
    Formulas fields;
    for (const Type field : field_types)
      fields.push_back(bound(sort(field), static_cast<std::uint32_t>(fields.size())));
    const Formula built = rank_of(construct(sort(type), constructor, fields));

    // A part is either read out of a value, or was given to its constructor.
    for (std::uint32_t field = 0; field < fields.size(); ++field) {
      const Descendant read{field_types[field],
                            whole.field(constructor, field),
                            {whole},
                            whole.has_constructor(constructor)};
      for_each_descendant(*this, read, [&](const Descendant& part) {
        const Formula lower = rank(part.type, part.value);
        axiom("rank of a field", {rank_of},
              forall(part.variables, implies(part.guard, lower < rank_of(whole)), {{lower}}));
      });
      for_each_descendant(
          *this, {field_types[field], fields[field], fields, truth(true)},
          [&](const Descendant& part) {
            const Formula lower = rank(part.type, part.value);
            axiom("rank of a constructed value", {rank_of},
                  forall(part.variables, implies(part.guard, lower < built), {{built, lower}}));
          });
    }
  }
}

}  // namespace b17::goals
