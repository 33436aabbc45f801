// Arguments against their parameters, and the type arguments that follow from them.
#include <fmt/core.h>

#include <cstddef>
#include <vector>

#include "typing/advice.hpp"
#include "typing/typer.hpp"

namespace b17::checker {
namespace {

bool needs_runtime_type(const DataFacts& generic, std::size_t parameter) {
  return generic.demands[parameter].runtime || generic.parameters[parameter].in_vector;
}

}  // namespace

std::vector<Type> Typer::fresh_arguments(const DataType& generic) {
  std::vector<Type> arguments;
  arguments.reserve(generic.parameters.size());
  for (std::size_t i = 0; i < generic.parameters.size(); ++i) {
    arguments.push_back(unknowns_.fresh(mode_, needs_runtime_type(context_.facts.of(generic), i)));
  }
  return arguments;
}

// Gives the type arguments. Each type has a symbol of its own, so `count(bytes, x + 1)` must be
// about bytes as `count(bytes, x)` is: sequences and data decide before scalars and literals do.
std::vector<Type> Typer::pass_in_ghost(Terms arguments, const std::vector<Type>& parameters,
                                       const DataType& generic) {
  for (const Term argument : arguments) infer(argument);
  std::vector<Type> types = fresh_arguments(generic);
  std::vector<std::vector<Type>> leading(types.size());
  std::vector<std::vector<Type>> trailing(types.size());
  // A constructor's type just widens to hold its fields.
  const bool has_symbols = generic.constructors.empty();
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const bool leads = has_symbols && parameters[i].kind() != TypeKind::Parameter &&
                       !is_one_of(arguments[i].kind(), Kind::SeqLit, Kind::IsetLit, Kind::Repeat);
    collect_candidates(parameters[i], stored(arguments[i]), leads ? leading : trailing);
  }
  for (std::size_t i = 0; i < types.size(); ++i) {
    std::erase_if(leading[i], [&](Type type) {
      return unknowns_.is_loose(type) || unknowns_.is_shapeless(type);
    });
    const std::vector<Type>& candidates = leading[i].empty() ? trailing[i] : leading[i];
    if (candidates.empty()) continue;
    if (needs_runtime_type(context_.facts.of(generic), i)) {
      unknowns_.relate(candidates.front(), types[i], Relation::Shape);
      continue;
    }
    types[i] = candidates.front();
    for (const Type candidate : candidates) {
      if (const Type joined = unknowns_.join(types[i], candidate); !is_invalid(joined))
        types[i] = joined;
    }
  }
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    flow(arguments[i], unknowns_.substitute(parameters[i], types), Relation::Shape);
  }
  return types;
}

// Adds each part of `actual` that stands where `declared` has a type parameter.
void Typer::collect_candidates(Type declared, Type actual,
                               std::vector<std::vector<Type>>& candidates) {
  actual = unknowns_.find(actual);
  if (declared.kind() == TypeKind::Parameter) {
    return candidates[declared.parameter_index()].push_back(actual);
  }
  if (!same_form(declared, actual) && !(declared.is_sequence() && actual.is_sequence())) return;
  for (std::size_t i = 0; i < declared.arguments().size(); ++i) {
    collect_candidates(declared.arguments()[i], actual.arguments()[i], candidates);
  }
}

// An argument in runtime code.
void Typer::pass(Term argument, const Variable& parameter, Type wanted) {
  if (parameter.holding == Holding::Lent) return lend(argument, parameter, wanted);
  const bool is_marked = is_one_of(argument.kind(), Kind::Borrow, Kind::Lend);
  const bool by_value =
      parameter.holding == Holding::Owned && parameter.type.kind() != TypeKind::Slice;
  if (is_marked && !is_invalid(wanted) && (by_value || argument.kind() == Kind::Lend)) {
    suggest_operand(error(argument, kWrongType,
                          fmt::format("the parameter `{}` is {}", parameter.name,
                                      by_value ? "no borrow" : "only read"),
                          fmt::format("pass {} alone, or change the parameter's type",
                                      quoted(argument.back()))),
                    argument);
  }
  const Term value = is_marked ? argument.back() : argument;
  if (is_marked) annotate(argument).type = wanted;
  if (wanted.kind() != TypeKind::Slice) {
    expect(value, wanted);
    return;
  }
  // A vector passes for a slice.
  const bool is_slice = unknowns_.find(infer(value, wanted)).kind() == TypeKind::Slice;
  const bool is_vector =
      unknowns_.is_shapeless(type_of(value)) || type_of(value).kind() == TypeKind::Vec;
  flow(value, is_slice || !is_vector ? wanted : unknowns_.make(TypeKind::Vec, wanted.arguments()),
       Relation::Same);
}

void Typer::lend(Term argument, const Variable& parameter, Type wanted) {
  if (argument.kind() != Kind::Lend) {
    suggest_lending(
        error(argument, kWrongType,
              fmt::format("the parameter `{}` is written, so its argument must be lent",
                          parameter.name),
              spelt(argument, "write `&mut` before a place", "put a place in `borrow-mut`")),
        argument);
    const Term value = argument.kind() == Kind::Borrow ? argument.back() : argument;
    unknowns_.relate(infer(value), wanted, Relation::Same);
    return;
  }
  const Type type = annotate(argument).type = unknowns_.find(place(argument));
  if (wanted.kind() == TypeKind::Slice &&
      (type.kind() == TypeKind::Vec || unknowns_.is_shapeless(type))) {
    wanted = unknowns_.make(TypeKind::Vec, wanted.arguments());
  }
  if (unknowns_.is_shapeless(wanted) && is_invalid(stored(argument))) return;
  unknowns_.relate(type, wanted, Relation::Same);
  later([=, this] {
    const Type final = unknowns_.resolve(wanted);
    if (rules_.fits(type_of(argument), final, Mode::Runtime)) return;
    error(argument, kWrongType,
          fmt::format("expected {}, but {} is {}", quote(final), quoted(argument.back()),
                      quote(type_of(argument))),
          "what is lent never converts: declare the place and the parameter with the same type");
  });
}

}  // namespace b17::checker
