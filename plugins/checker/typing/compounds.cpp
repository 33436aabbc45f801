// Tuples, the parts of tuples and data values, `is` and `?`.
#include <fmt/core.h>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "typing/advice.hpp"
#include "typing/typer.hpp"

namespace b17::checker {

// `wanted` is a tuple type with as many parts, or no type.
Type Typer::tuple(Term term, Type wanted) {
  std::vector<Type> parts;
  for (const Term part : term.operands()) {
    wanted ? expect(part, wanted.arguments()[parts.size()]) : infer(part);
    parts.push_back(stored(part));
  }
  return wanted && !in_ghost() ? wanted : unknowns_.make(TypeKind::Tuple, std::move(parts));
}

Type Typer::projection(Term term) {
  const Term subject = view::Projection(term).subject;
  const Type whole = infer(subject);
  const auto part = [=, this] {
    return term.kind() == Kind::Get ? part_of_tuple(term, unknowns_.find(whole))
                                    : field_of(term, unknowns_.find(whole));
  };
  if (!unknowns_.is_shapeless(whole)) return part();
  // A later use may yet say what the whole is.
  const Type result = unknowns_.fresh_part(whole);
  unknowns_.when_shaped(whole, [=, this, mode = mode_] {
    const InMode as_then(*this, mode);
    if (unknowns_.is_guessing()) {
      error(subject, kWrongType, fmt::format("nothing says what type {} has", quoted(subject)),
            "write the type of the variable that it comes from");
      return unknowns_.relate(result, invalid(), Relation::Same);
    }
    const Type actual = part();
    unknowns_.relate(actual, result, Relation::Same);
    later([=, this] {
      const Type final = unknowns_.resolve(actual);
      if (!rules_.fits(final, type_of(term), Mode::Runtime))
        report_mismatch(term, final, type_of(term));
    });
  });
  return result;
}

Type Typer::part_of_tuple(Term term, Type whole) {
  const auto [subject, selector] = view::Projection(term);
  if (whole.kind() != TypeKind::Tuple) return wrong_operand(subject, "a tuple");
  const Integer index = *Integer::parse(selector.text());
  const auto size = static_cast<std::int64_t>(whole.arguments().size());
  if (index < 0 || index >= size) {
    error(selector, kWrongType, fmt::format("{} has no part {}", quoted(subject), quoted(selector)),
          fmt::format("parts count from 0, so use 0 to {}", size - 1));
    return invalid();
  }
  annotate(selector).type = rules_.integer(mode_);
  return whole.arguments()[annotate(term).field = static_cast<std::uint32_t>(index.to_i64())];
}

Type Typer::field_of(Term term, Type whole) {
  const auto [subject, name] = view::Projection(term);
  if (whole.kind() != TypeKind::Data) return wrong_operand(subject, "a data value");
  const DataType& data = whole.data();
  const DataFacts& facts = context_.facts.of(data);
  if (!context_.names.can_open(*facts.item, name)) return invalid();
  const auto found = facts.fields.find(name.text());
  if (found == facts.fields.end()) {
    context_.reporter.unknown_name(
        name, kWrongType, fmt::format("`{}` has no field {}", data.written_name, quoted(name)),
        fmt::format("its constructors and fields are {}", shapes_of(data, name)), [&] {
          NameList names;
          for (const DataConstructor& constructor : data.constructors) {
            for (const DataField& each : constructor.fields) names.push_back(each.name);
          }
          return names;
        });
    return invalid();
  }
  const FieldIndex index = found->second;
  if (index.is_ambiguous) {
    error(name, kWrongType,
          fmt::format("several constructors of `{}` have a field {}", data.written_name,
                      quoted(name)),
          "read it with `match`, or give the fields different names");
    return invalid();
  }
  Meaning& meaning = annotate(term);
  meaning.item = facts.item;
  meaning.constructor = index.constructor;
  meaning.field = index.field;
  return unknowns_.substitute(data.constructors[index.constructor].fields[index.field].type,
                              whole.arguments());
}

// The constructor that an `is` or a pattern names, if the subject is a data value that has it.
const DataConstructor* Typer::constructor_in(Term form, Term name, Type subject) {
  if (const Declared* declared = context_.names.find_value(name.text());
      unknowns_.is_shapeless(subject) && declared != nullptr && declared->item != nullptr &&
      declared->item->kind == Kind::Data) {
    const DataType& data = declared->item->data;
    unknowns_.shape_like(
        subject, rules_.instance(data, std::vector(data.parameters.size(), rules_.boolean())));
  }
  subject = unknowns_.find(subject);
  if (subject.kind() != TypeKind::Data) {
    form.kind() == Kind::Is ? void(wrong_operand(form.back(), "a data value"))
                            : report_pattern(form, subject);
    return nullptr;
  }
  const DataType& data = subject.data();
  const DataFacts& facts = context_.facts.of(data);
  if (!context_.names.can_open(*facts.item, name)) return nullptr;
  // The subject's type says whose constructor a plain name is, and a qualifier must agree with it.
  const QualifiedName parts(name.text());
  const Declared* qualified =
      parts.qualifier.empty() ? nullptr : context_.names.find_value(name.text());
  if (!parts.qualifier.empty() && qualified == nullptr) {
    context_.names.explain_unknown(Sort::Value, name);
    return nullptr;
  }
  const auto found = qualified == nullptr || qualified->item == facts.item
                         ? facts.constructors.find(parts.name)
                         : facts.constructors.end();
  if (found == facts.constructors.end()) {
    context_.reporter.unknown_name(
        name, kWrongType,
        fmt::format("`{}` has no constructor {}", data.written_name, quoted(name)),
        fmt::format("its constructors are {}", shapes_of(data, name)), [&] {
          NameList names;
          for (const DataConstructor& each : data.constructors) names.push_back(each.name);
          return names;
        });
    return nullptr;
  }
  annotate(form).item = facts.item;
  return &data.constructors[annotate(form).constructor = found->second];
}

Type Typer::is(Term term) {
  const view::Is parts(term);
  constructor_in(term, parts.constructor, infer(parts.subject));
  return rules_.boolean();
}

Type Typer::early_return(Term term) {
  const Term subject = view::Unary(term).operand;
  const Type returned = item_.results.size() == 1 ? item_.results.front()->type : Type();
  if (infer(subject); returned) unknowns_.shape_like(type_of(subject), returned);
  const Type type = type_of(subject);
  const Item* data = type.kind() == TypeKind::Data ? context_.facts.of(type.data()).item : nullptr;
  if (data == nullptr || !data->module.empty()) {
    return wrong_operand(subject, "an `option` or a `result`");
  }
  const bool has_error = type.arguments().size() == 2;
  annotate(term).item = data;
  annotate(term).constructor =
      context_.facts.of(data->data).constructors.at(has_error ? "ok" : "some");
  if (item_.kind != Kind::Spec) {
    error(term, kWrongType,
          fmt::format("`?` returns early, which `{}` can't: it is one expression", item_.name),
          "take the value out with `match`");
  } else if (!returned || (!is_invalid(returned) && !same_form(returned, type))) {
    error(term, kWrongType,
          fmt::format("this `?` may return `{}`, but `{}` returns no `{}`",
                      has_error ? "err" : "none", item_.name, data->written_name),
          "take the value out with `match`, or change the result's type");
  } else if (has_error && !is_invalid(returned)) {
    const Type wanted = returned.arguments().back();
    unknowns_.relate(type.arguments().back(), wanted, Relation::Same);
    later([=, this] {
      const Type given = unknowns_.resolve(type.arguments().back());
      if (rules_.fits(given, wanted, Mode::Runtime)) return;
      error(term, kWrongType,
            fmt::format("this `?` may return an error of type {}, but those of `{}` are {}",
                        quote(given), item_.name, quote(wanted)),
            "convert the error in a `match`");
    });
  }
  return type.element();
}

}  // namespace b17::checker
