// Constructors, tuples, their projections, and match.
#include <fmt/core.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "b17/support/integer.hpp"
#include "b17/support/text.hpp"
#include "b17/views.hpp"
#include "constructs/expressions.hpp"
#include "types/written_types.hpp"

namespace b17::checker {
namespace {

constexpr std::size_t kLongestHint = 200;

// `(some value)`.
std::string shape_of(const DataConstructor& constructor) {
  std::string text = fmt::format("({}", constructor.name);
  for (const DataField& field : constructor.fields) text += fmt::format(" {}", field.name);
  return text + ")";
}

std::string shapes_of(const DataType& data) {
  std::string text;
  for (const DataConstructor& constructor : data.constructors) {
    if (text.size() > kLongestHint) break;
    text += (text.empty() ? "" : " ") + shape_of(constructor);
  }
  return shorten(text, kLongestHint);
}

std::string help_for_arms(Type subject) {
  if (subject.kind() == TypeKind::Tuple) return "write one arm, `(case (tuple a b ...) ...)`";
  return fmt::format("write one arm for each, in this order: {}", shapes_of(subject.data()));
}

std::size_t arm_index(Term arm) {
  const Term first = *view::Match(arm.parent()).arms.begin();
  return arm.index_in_parent() - first.index_in_parent();
}

}  // namespace

Type Expressions::construct(Term term, const Declared& declared, Expected expected) {
  const auto [name, values] = view::Call(term);
  const DataType& data = declared.item->data;
  const DataConstructor& constructor = data.constructors[declared.constructor];
  if (mode_ == Mode::Runtime && !context_.facts.of(data).traits.runtime) {
    report_ghost_only(term, fmt::format("a value of the ghost type `{}`", data.name));
    return rules_.invalid();
  }
  context_.module.annotate(term) = {.item = declared.item, .constructor = declared.constructor};
  if (values.size() != constructor.fields.size()) {
    context_.reporter.wrong_count(
        term, fmt::format("{} has {}", quoted(name), count_of(constructor.fields.size(), "field")),
        values.size(), fmt::format("write `{}`", shape_of(constructor)));
    salvage(values);
    return rules_.invalid();
  }

  std::vector<Type> arguments = infer_fields(term, data, constructor, expected);
  bool sound = true;
  for (std::size_t i = 0; i < constructor.fields.size(); ++i) {
    const Type wanted = rules_.substitute(constructor.fields[i].type, arguments);
    const Type given = context_.module.type_of(values[i]);
    if (rules_.fits(given, wanted, mode_)) continue;
    report_mismatch(values[i], given, wanted);
    sound = false;
  }
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (!is_open(arguments[i]) || may_stay_open(term)) continue;
    const bool in_vector = context_.facts.of(data).parameters[i].in_vector;
    arguments[i] = rules_.integer(in_vector ? Mode::Runtime : mode_);
  }
  const Type type = rules_.instance(data, arguments);
  return sound && holds_no_ghost_in_vector(context_, term, type) ? type : rules_.invalid();
}

// The type arguments of a constructor's value: those expected, widened by its fields.
std::vector<Type> Expressions::infer_fields(Term term, const DataType& data,
                                            const DataConstructor& constructor, Expected expected) {
  const Terms values = view::Call(term).arguments;
  std::vector<Type> given(data.parameters.size(),
                          is_invalid(expected.type) ? expected.type : rules_.open());
  if (expected.type.kind() == TypeKind::Data && &expected.type.data() == &data) {
    given = expected.type.arguments();
  }
  std::vector<Type> arguments = given;
  for (std::size_t i = 0; i < constructor.fields.size(); ++i) {
    const Type declared = constructor.fields[i].type;
    Expected wanted{rules_.substitute(declared, given)};
    wanted.firm = expected.firm || wanted.type == declared;
    if (context_.facts.has_open(wanted.type) && arguments != given) {
      // Earlier fields guide later ones, as in `(cons true (nil))`.
      wanted = {rules_.substitute(declared, arguments), false};
    }
    Type type = infer(values[i], wanted);
    if (mode_ == Mode::Ghost || is_open(wanted.type)) type = as_part(values[i], type);
    rules_.infer_arguments(declared, type, arguments, mode_);
  }
  return arguments;
}

Type Expressions::tuple(Term term, Expected expected) {
  const Terms parts = term.operands();
  if (expected.type.kind() == TypeKind::Tuple && expected.type.arguments().size() != parts.size()) {
    expected = nothing();
  }
  std::vector<Type> types;
  types.reserve(parts.size());
  for (std::size_t i = 0; i < parts.size(); ++i) {
    types.push_back(as_part(parts[i], conform(parts[i], part_of(expected, TypeKind::Tuple, i))));
  }
  return rules_.make(TypeKind::Tuple, types);
}

Type Expressions::get(Term term) {
  const auto [whole, selector] = view::Projection(term);
  const Type type = operand(whole, infer(whole, nothing()), {TypeKind::Tuple}, "a tuple");
  if (is_invalid(type)) return type;
  const Integer index = *Integer::parse(selector.text());
  const auto size = static_cast<std::int64_t>(type.arguments().size());
  if (index < 0 || index >= size) {
    context_.reporter.error(
        selector, kWrongType,
        fmt::format("{} has no part {}", context_.facts.quoted(type), quoted(selector)),
        fmt::format("`get` counts from 0, so use 0 to {}", size - 1));
    return rules_.invalid();
  }
  const auto part = static_cast<std::uint32_t>(index.to_i64());
  context_.module.annotate(term).field = part;
  context_.module.annotate(selector).type = rules_.integer(mode_);
  return type.arguments()[part];
}

Type Expressions::data_operand(Term term) {
  return operand(term, type_alone(term), {TypeKind::Data}, "a data value");
}

Type Expressions::field(Term term) {
  const auto [whole, name] = view::Projection(term);
  const Type type = operand(whole, infer(whole, nothing()), {TypeKind::Data}, "a data value");
  if (is_invalid(type)) return type;
  const DataType& data = type.data();
  const DataFacts& facts = context_.facts.of(data);
  const auto found = facts.fields.find(name.text());
  if (found == facts.fields.end()) {
    context_.reporter.unknown_name(
        name, kWrongType, fmt::format("`{}` has no field {}", data.name, quoted(name)),
        fmt::format("its constructors and fields are {}", shapes_of(data)), [&] {
          NameList names;
          for (const DataConstructor& constructor : data.constructors) {
            for (const DataField& each : constructor.fields) names.push_back(each.name);
          }
          return names;
        });
    return rules_.invalid();
  }
  const FieldIndex index = found->second;
  context_.module.annotate(term) = {
      .item = facts.item, .constructor = index.constructor, .field = index.field};
  return rules_.substitute(data.constructors[index.constructor].fields[index.field].type,
                           type.arguments());
}

Type Expressions::is(Term term) {
  const auto [name, subject] = view::Is(term);
  const Type type = data_operand(subject);
  if (is_invalid(type)) return rules_.boolean();
  const DataFacts& facts = context_.facts.of(type.data());
  const auto found = facts.constructors.find(name.text());
  if (found == facts.constructors.end()) {
    report_no_constructor(name, type.data());
  } else {
    context_.module.annotate(term) = {.item = facts.item, .constructor = found->second};
  }
  return rules_.boolean();
}

void Expressions::report_no_constructor(Term name, const DataType& data) {
  context_.reporter.unknown_name(name, kWrongType,
                                 fmt::format("`{}` has no constructor {}", data.name, quoted(name)),
                                 fmt::format("its constructors are {}", shapes_of(data)), [&] {
                                   NameList names;
                                   for (const DataConstructor& constructor : data.constructors) {
                                     names.push_back(constructor.name);
                                   }
                                   return names;
                                 });
}

Type Expressions::match(Term term, Expected expected) {
  Type joined = rules_.open();
  const bool sound =
      for_each_arm(term, [&](Term value) { joined = meet(term, joined, infer(value, expected)); });
  return sound ? joined : rules_.invalid();
}

bool Expressions::has_right_arms(Term match, Type subject) {
  const auto [value, arms] = view::Match(match);
  subject = operand(value, subject, {TypeKind::Data, TypeKind::Tuple}, "a data value or a tuple");
  if (is_invalid(subject)) return false;
  const std::size_t needed =
      subject.kind() == TypeKind::Tuple ? 1 : subject.data().constructors.size();
  if (arms.size() != needed) {
    context_.reporter.wrong_count(
        match,
        fmt::format("a match on {} has {}", context_.facts.quoted(subject),
                    count_of(needed, "arm")),
        arms.size(), help_for_arms(subject));
    return false;
  }
  for (const Term arm : arms) {
    if (!has_right_pattern(arm, subject)) return false;
  }
  return true;
}

bool Expressions::has_right_pattern(Term arm, Type subject) {
  const Term pattern = view::Case(arm).pattern;
  const auto [head, names] = view::Pattern(pattern);
  std::string_view name = "tuple";
  std::size_t size = subject.arguments().size();
  if (subject.kind() == TypeKind::Data) {
    if (pattern.kind() == Kind::Pattern &&
        !context_.facts.of(subject.data()).constructors.contains(head.text())) {
      report_no_constructor(head, subject.data());
      return false;
    }
    const DataConstructor& constructor = subject.data().constructors[arm_index(arm)];
    name = constructor.name;
    size = constructor.fields.size();
  }
  if (head.text() != name) {
    context_.reporter.error(head, kWrongType,
                            fmt::format("this arm must be for `{}`, not {}", name, quoted(head)),
                            help_for_arms(subject));
    return false;
  }
  if (names.size() == size) return true;
  context_.reporter.wrong_count(
      pattern, fmt::format("this `{}` pattern binds {}", name, count_of(size, "name")),
      names.size(), "write one name for each part, even one that goes unused");
  return false;
}

void Expressions::bind_pattern(Term arm, Type subject) {
  const Term pattern = view::Case(arm).pattern;
  const auto constructor = static_cast<std::uint32_t>(arm_index(arm));
  if (subject.kind() == TypeKind::Data) {
    context_.module.annotate(pattern) = {.item = context_.facts.of(subject.data()).item,
                                         .constructor = constructor};
  }
  const Terms names = view::Pattern(pattern).names;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Type type =
        subject.kind() == TypeKind::Data
            ? rules_.substitute(subject.data().constructors[constructor].fields[i].type,
                                subject.arguments())
            : part_of({subject}, TypeKind::Tuple, i).type;
    scope_.declare(names[i], type, Variable::Role::Pattern, mode_, pattern);
  }
}

}  // namespace b17::checker
