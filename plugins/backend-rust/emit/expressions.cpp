#include "emit/expressions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <variant>
#include <vector>

#include "b17/errors.hpp"
#include "b17/support/text.hpp"
#include "emit/enums.hpp"
#include "emit/patterns.hpp"
#include "emit/text.hpp"
#include "emit/writes.hpp"

namespace b17::backend_rust {
namespace {

using ir::Op;

[[noreturn]] void fail_on_ghost(const ir::Expr& expr) {
  throw Fault(fmt::format("ghost code reached the Rust backend at {}", node_id(expr.origin)));
}

}  // namespace

bool is_atom(const ir::Expr& expr) {
  return expr.as<ir::Read>() != nullptr || expr.as<ir::Number>() != nullptr ||
         expr.as<ir::Boolean>() != nullptr;
}

bool has_own_type(const ir::Expr& expr) {
  const auto* operation = expr.as<ir::Operation>();
  if (operation == nullptr) return expr.as<ir::Read>() != nullptr;
  if (is_one_of(operation->op, Op::BitAnd, Op::BitOr, Op::BitXor, Op::ShiftLeft, Op::ShiftRight)) {
    return true;
  }
  return is_one_of(operation->op, Op::Length, Op::Element, Op::Project, Op::Convert, Op::Wrap);
}

std::string site(Term node) { return rust_string(node_id(node)); }

Code Expressions::code(const ir::Expr& expr, Typed typed) const {
  if (expr.ghost) fail_on_ghost(expr);
  if (const std::string* name = context_.locals.name_of(expr)) return {*name};
  return std::visit([&](const auto& each) { return this->form(expr, each, typed); }, expr.form);
}

Code Expressions::form(const ir::Expr& expr, const ir::Operation& operation, Typed typed) const {
  const auto first = [&]() -> const ir::Expr& { return operation.operands.front(); };
  // clang-format off
  switch (operation.op) {
    using enum Op;
    case Add:          return arithmetic(expr, "add", Binds::Sum, typed);
    case Subtract:     return arithmetic(expr, "sub", Binds::Sum, typed);
    case Multiply:     return arithmetic(expr, "mul", Binds::Product, typed);
    case Divide:       return arithmetic(expr, "div", Binds::Product, typed);
    case Remainder:    return arithmetic(expr, "rem", Binds::Product, typed);
    case Negate:       return negation(expr);
    case Equal: case NotEqual: case Less: case LessEqual: case Greater: case GreaterEqual:
      return comparison(operation);
    case BitNot:
    case Not:          return {"!" + write(first(), Typed::No, Binds::Prefix), Binds::Prefix};

    case WrapAdd:      return method(expr, "wrapping_add");
    case WrapSubtract: return method(expr, "wrapping_sub");
    case WrapMultiply: return method(expr, "wrapping_mul");
    case BitAnd:       return infix(operation, "&", Binds::BitAnd);
    case BitOr:        return infix(operation, "|", Binds::BitOr);
    case BitXor:       return infix(operation, "^", Binds::BitXor);
    case ShiftLeft:
    case ShiftRight:   return shift(expr, "");
    case RotateLeft:   return shift(expr, "rotate_left");
    case RotateRight:  return shift(expr, "rotate_right");
    case Convert:
    case Wrap:         return conversion(expr);

    case Borrow:       return {borrow(first(), expr.type), Binds::Prefix};
    case Lend:         return {Place(context_).reference(first()), Binds::Prefix};

    case Sequence:     return vector(expr, typed);
    case Text:         return Code::behind(byte_string(operation.text), true);
    case Length:       return {code(first(), Typed::No).receiver() + ".length()"};
    case Search:       return search(operation);
    case Clone:        return clone(first());
    case Repeat:
      return {fmt::format("rt::repeat({}, {}, {})", write(first(), typed),
                          index(operation.operands.back()), site(expr.origin))};
    case Hash:
      context_.needs.hash = true;
      return {fmt::format("rt::hash({})", borrow_any(first()))};
    case Element: case Project: case Slice: case Take: case Drop:
      if (const std::string* row = context_.rows.name_of(expr)) return {*row};
      return step(expr, code(first(), Typed::No), "");

    case Construct:    return construct(expr, typed);
    case Test:
      return {fmt::format("matches!({}, {} {{ .. }})", write(first(), Typed::No),
                          context_.layout.variant(first().type.data(), operation.constructor))};

    case Last: case Concat: case InSequence: case Multiset: case Occurrences: case UpdateElement:
    case Set: case Map: case Merge: case Intersection: case Difference: case Update: case Lookup:
    case HasKey: case Rank: case Size: case BitLength:
      break;
  }
  // clang-format on
  fail_on_ghost(expr);
}

Code Expressions::form(const ir::Expr& /*expr*/, const ir::Boolean& boolean, Typed /*typed*/) {
  return {boolean.value ? "true" : "false"};
}

Code Expressions::form(const ir::Expr& expr, const ir::Read& read, Typed /*typed*/) const {
  const std::string name = context_.locals.name(*read.variable);
  const Storage storage = context_.locals.storage(*read.variable);
  if (storage == Storage::Value) return {name};
  if (storage == Storage::Mutable && read.moves) return {vacate(name, expr.type)};
  return Code::behind(name, storage != Storage::Mutable);
}

std::string Expressions::vacate(const std::string& reference, Type type) const {
  if (type.kind() == TypeKind::Vec) return fmt::format("std::mem::take({})", reference);
  std::unordered_set<Type> parameters;
  context_.layout.add_held_parameters(type, parameters);
  context_.needs.vacant = true;
  context_.needs.vacant_parameters |= !parameters.empty();
  return fmt::format("rt::vacate({})", reference);
}

Code Expressions::form(const ir::Expr& expr, const ir::ShortCircuit& logic, Typed /*typed*/) const {
  const auto sides = [&](Binds left, std::string_view symbol, Binds right) {
    return fmt::format("{} {} {}", write(*logic.left, Typed::No, left), symbol,
                       write(*logic.right, Typed::No, right));
  };
  switch (logic.connective) {
    using enum ir::ShortCircuit::Connective;
    case And:
      return {sides(Binds::And, "&&", Binds::Comparison), Binds::And};
    case Or:
      return {sides(Binds::Or, "||", Binds::And), Binds::Or};
    case Implies:
      return {"!" + sides(Binds::Prefix, "||", Binds::And), Binds::Or};
  }
  fail_on_ghost(expr);
}

Code Expressions::form(const ir::Expr& expr, const ir::Conditional& choice, Typed typed) const {
  const bool in_place = is_in_place(expr);
  const auto branch = [&](const ir::Expr& value) {
    if (!in_place) return write(value, typed);
    return is_unsized(expr) ? borrow_as_slice(value) : borrow(value, value.type);
  };
  const std::string text =
      fmt::format("if {} {{ {} }} else {{ {} }}", write(*choice.condition, typed, Binds::Or),
                  branch(*choice.then), branch(*choice.otherwise));
  return in_place ? Code::behind("(" + text + ")", true) : Code{text, Binds::Braces};
}

Code Expressions::form(const ir::Expr& /*expr*/, const ir::Cases& cases, Typed typed) const {
  Patterns patterns(context_, *cases.subject);
  std::vector<std::string> arms;
  arms.reserve(cases.arms.size());
  for (const ir::Cases::Arm& arm : cases.arms) {
    const Patterns::Arm head = patterns.arm(arm.pattern);
    std::string value = write(*arm.value, typed);
    if (!head.opening.empty()) value = fmt::format("{{ {} {} }}", join(head.opening, " "), value);
    arms.push_back(fmt::format("{} => {}", head.text, value));
  }
  if (patterns.has_guards()) arms.emplace_back(Patterns::kLastArm);
  return {
      fmt::format("match {} {{ {} }}", write(*cases.subject, Typed::No, Binds::Or), commas(arms)),
      Binds::Braces};
}

Code Expressions::form(const ir::Expr& expr, const ir::BuildSequence& build,
                       Typed /*typed*/) const {
  std::string binder = context_.locals.name(*build.index);
  if (!context_.layout.is_frozen()) binder += ": " + context_.layout.type(build.index->type);
  std::string call = "rt::build(";
  if (build.first) {
    call = fmt::format("rt::build_{}({}, ", build.is_closed ? "through" : "between",
                       write(*build.first, Typed::Yes));
  }
  return {fmt::format("{}{}, {}, |{}| {})", call, write(*build.count, Typed::Yes),
                      site(expr.origin), binder, write(*build.element, Typed::No))};
}

Code Expressions::form(const ir::Expr& expr, const ir::Apply& apply, Typed /*typed*/) const {
  const std::string name = callee(expr.origin, apply.callee);
  const Item& item = *apply.callee.instance.item;
  if (item.is_constant) {
    const bool is_computed = context_.callees.constants.at(&item) == Constant::Computed;
    return is_computed ? Code::behind(name + "()", true) : Code{name};
  }
  std::vector<std::string> arguments;
  arguments.reserve(apply.arguments.size());
  for (const ir::Expr& each : apply.arguments) {
    arguments.push_back(argument(each, Typed{!item.is_generic()}));
  }
  return {fmt::format("{}({})", name, commas(arguments))};
}

Code Expressions::form(const ir::Expr& expr, const ir::Quantifier& /*quantifier*/,
                       Typed /*typed*/) {
  fail_on_ghost(expr);
}

Code Expressions::form(const ir::Expr& expr, const ir::BuildSet& /*build*/, Typed /*typed*/) {
  fail_on_ghost(expr);
}

// The frozen subsets pass a slice on with no Borrow.
std::string Expressions::argument(const ir::Expr& expr, Typed typed) const {
  const bool is_bare_slice = expr.type.kind() == TypeKind::Slice && expr.as<ir::Read>() != nullptr;
  return is_bare_slice && context_.locals.name_of(expr) == nullptr ? borrow(expr, expr.type)
                                                                   : write(expr, typed);
}

std::string Expressions::callee(Term origin, const ir::Callee& callee) const {
  const Item& item = *callee.instance.item;
  if (!item.is_extern && !context_.callees.runnable.contains(&item)) {
    const bool is_infix = origin.tree().spelling() == Spelling::Infix;
    const std::string advice =
        item.is_pure ? "applies a spec that has no def; write that def"
        : is_infix   ? fmt::format("has no def; write `def {} {{ … }}`", item.short_name)
                     : fmt::format("has no def; write (def {} …)", item.name);
    throw UsageError(fmt::format("{}:{}:{}: `{}` is called here but {}",
                                 origin.tree().source()->name, origin.position().line,
                                 origin.position().column, item.name, advice));
  }
  std::unordered_set<Type> fixed;
  for (const Variable* each : item.parameters)
    context_.layout.add_held_parameters(each->type, fixed);
  if (fixed.size() == item.data.parameters.size()) return context_.layout.name(item);
  std::vector<std::string> types;
  types.reserve(callee.instance.type_arguments.size());
  for (const Type type : callee.instance.type_arguments)
    types.push_back(context_.layout.type(type));
  return context_.layout.name(item) + (types.empty() ? "" : "::" + angled(types));
}

Code Expressions::vector(const ir::Expr& expr, Typed typed) const {
  std::vector<std::string> elements;
  for (const ir::Expr& element : operation_of(expr).operands) {
    elements.push_back(write(element, elements.empty() ? typed : Typed::Yes));
  }
  if (!elements.empty()) return {fmt::format("vec![{}]", commas(elements))};
  if (typed == Typed::Yes) return {"Vec::new()"};
  return {fmt::format("Vec::<{}>::new()", context_.layout.type(expr.type.element()))};
}

Code Expressions::construct(const ir::Expr& expr, Typed typed) const {
  const ir::Operation& operation = operation_of(expr);
  const Layout& layout = context_.layout;
  // A declaration fixes the types of its fields, as a turbofish does.
  const bool is_data = expr.type.kind() == TypeKind::Data;
  std::vector<std::string> values;
  values.reserve(operation.operands.size());
  for (const ir::Expr& part : operation.operands) {
    values.push_back(write(part, is_data && !layout.is_frozen() ? Typed::Yes : typed));
  }
  if (!is_data) return {layout.tuple(values)};

  const DataType& data = expr.type.data();
  const DataConstructor& constructor = data.constructors[operation.constructor];
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (layout.is_boxed(data, constructor.fields[i])) {
      values[i] = fmt::format("DeepBox::new({})", values[i]);
    }
  }
  std::string turbofish;
  if (typed == Typed::No) turbofish = angled(layout.held_arguments(expr.type));
  if (!turbofish.empty()) turbofish.insert(0, "::");
  const std::string fields = variant_fields(layout.of(data), constructor, values);
  return {layout.variant(data, operation.constructor, turbofish) + fields,
          fields.ends_with('}') ? Binds::Braces : Binds::Postfix};
}

}  // namespace b17::backend_rust
