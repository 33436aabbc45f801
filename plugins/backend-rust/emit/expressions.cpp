#include "emit/expressions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <variant>
#include <vector>

#include "b17/errors.hpp"
#include "emit/enums.hpp"
#include "emit/text.hpp"
#include "emit/writes.hpp"

namespace b17::backend_rust {
namespace {

using ir::Op;

Binds tighter(Binds binds) { return static_cast<Binds>(static_cast<int>(binds) + 1); }

const ir::Operation& operation_of(const ir::Expr& expr) { return *expr.as<ir::Operation>(); }

// Rust knows the type of these without looking further.
bool has_own_type(const ir::Expr& expr) {
  const auto* operation = expr.as<ir::Operation>();
  if (operation == nullptr) return expr.as<ir::Read>() != nullptr;
  return is_one_of(operation->op, Op::Length, Op::Element, Op::Project);
}

[[noreturn]] void fail_on_ghost(const ir::Expr& expr) {
  throw Fault(fmt::format("ghost code reached the Rust backend at {}", node_id(expr.origin)));
}

}  // namespace

bool is_atom(const ir::Expr& expr) {
  return expr.as<ir::Read>() != nullptr || expr.as<ir::Number>() != nullptr ||
         expr.as<ir::Boolean>() != nullptr;
}

std::string site(Term node) { return rust_string(node_id(node)); }

std::string Expressions::write(const ir::Expr& expr, Typed typed, Binds least) const {
  if (expr.ghost) fail_on_ghost(expr);
  const Code written =
      std::visit([&](const auto& form) { return this->code(expr, form, typed); }, expr.form);
  return written.binds < least ? fmt::format("({})", written.text) : written.text;
}

Expressions::Code Expressions::code(const ir::Expr& expr, const ir::Operation& operation,
                                    Typed typed) const {
  const auto first = [&]() -> const ir::Expr& { return operation.operands.front(); };
  // clang-format off
  switch (operation.op) {
    using enum Op;
    case Add:          return arithmetic(expr, "add", "+", Binds::Sum);
    case Subtract:     return arithmetic(expr, "sub", "-", Binds::Sum);
    case Multiply:     return arithmetic(expr, "mul", "*", Binds::Product);
    case Divide:       return arithmetic(expr, "div", "/", Binds::Product);
    case Remainder:    return arithmetic(expr, "rem", "%", Binds::Product);
    case Negate:       return negation(expr);
    case Equal:        return infix(operation, "==", Binds::Comparison);
    case NotEqual:     return infix(operation, "!=", Binds::Comparison);
    case Less:         return infix(operation, "<", Binds::Comparison);
    case LessEqual:    return infix(operation, "<=", Binds::Comparison);
    case Greater:      return infix(operation, ">", Binds::Comparison);
    case GreaterEqual: return infix(operation, ">=", Binds::Comparison);
    case Not:          return {"!" + write(first(), Typed::No, Binds::Prefix), Binds::Prefix};

    case Borrow:       return {"&" + write(first(), Typed::No), Binds::Prefix};
    case Lend:         return {Place(context_).reference(first()), Binds::Prefix};

    case Sequence:     return vector(expr, typed);
    case Length:       return {receiver(first()) + ".length()"};
    case Element:      return element(expr);

    case Construct:    return construct(expr, typed);
    case Project:      return project(expr);
    case Test:
      return {fmt::format("matches!({}, {} {{ .. }})", write(first(), Typed::No),
                          context_.layout.variant(first().type.data(), operation.constructor))};

    case Last: case Take: case Drop: case Concat: case InSequence: case Multiset: case Occurrences:
    case Set: case Map: case Merge: case Intersection: case Difference: case Update: case Lookup:
    case HasKey: case Rank:
      break;
  }
  // clang-format on
  fail_on_ghost(expr);
}

Expressions::Code Expressions::code(const ir::Expr& /*expr*/, const ir::Number& number,
                                    Typed typed) {
  return {number.value.str() + (typed == Typed::Yes ? "" : "_i64"),
          number.value.sign() < 0 ? Binds::Prefix : Binds::Postfix};
}

Expressions::Code Expressions::code(const ir::Expr& /*expr*/, const ir::Boolean& boolean,
                                    Typed /*typed*/) {
  return {boolean.value ? "true" : "false"};
}

Expressions::Code Expressions::code(const ir::Expr& /*expr*/, const ir::Read& read,
                                    Typed /*typed*/) const {
  const std::string name = identifier(read.variable->name);
  const bool is_lent =
      std::ranges::count(context_.function.loans, read.variable, &ir::Loan::current) != 0;
  return is_lent ? Code{"*" + name, Binds::Prefix} : Code{name};
}

Expressions::Code Expressions::code(const ir::Expr& expr, const ir::ShortCircuit& logic,
                                    Typed /*typed*/) const {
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

Expressions::Code Expressions::code(const ir::Expr& /*expr*/, const ir::Conditional& choice,
                                    Typed typed) const {
  return {fmt::format("if {} {{ {} }} else {{ {} }}", write(*choice.condition, typed, Binds::Or),
                      write(*choice.then, typed), write(*choice.otherwise, typed)),
          Binds::Braces};
}

// Its subject is copied, so it has no boxes.
Expressions::Code Expressions::code(const ir::Expr& /*expr*/, const ir::Cases& cases,
                                    Typed typed) const {
  std::vector<std::string> arms;
  arms.reserve(cases.arms.size());
  for (const ir::Cases::Arm& arm : cases.arms) {
    arms.push_back(fmt::format("{} => {}", pattern(arm.pattern, cases.subject->type),
                               write(*arm.value, typed)));
  }
  return {
      fmt::format("match {} {{ {} }}", write(*cases.subject, Typed::No, Binds::Or), commas(arms)),
      Binds::Braces};
}

Expressions::Code Expressions::code(const ir::Expr& expr, const ir::BuildSequence& build,
                                    Typed /*typed*/) const {
  return {fmt::format("rt::build({}, {}, |{}| {})", write(*build.count, Typed::Yes),
                      site(expr.origin), identifier(build.index->name),
                      write(*build.element, Typed::No))};
}

Expressions::Code Expressions::code(const ir::Expr& expr, const ir::Quantifier& /*quantifier*/,
                                    Typed /*typed*/) {
  fail_on_ghost(expr);
}

Expressions::Code Expressions::code(const ir::Expr& expr, const ir::BuildSet& /*build*/,
                                    Typed /*typed*/) {
  fail_on_ghost(expr);
}

Expressions::Code Expressions::code(const ir::Expr& expr, const ir::Apply& /*apply*/,
                                    Typed /*typed*/) {
  fail_on_ghost(expr);
}

// Comparisons don't chain in Rust, so one binds both its operands more tightly than itself.
Expressions::Code Expressions::infix(const ir::Operation& operation, std::string_view symbol,
                                     Binds binds) const {
  const ir::Expr& left = operation.operands.front();
  const ir::Expr& right = operation.operands.back();
  const auto side = [&](const ir::Expr& own, const ir::Expr& other, Binds least) {
    return write(own, Typed{is_atom(own) && has_own_type(other)}, least);
  };
  return {fmt::format("{} {} {}",
                      side(left, right, binds == Binds::Comparison ? tighter(binds) : binds),
                      symbol, side(right, left, tighter(binds))),
          binds};
}

Expressions::Code Expressions::arithmetic(const ir::Expr& expr, std::string_view function,
                                          std::string_view symbol, Binds binds) const {
  const ir::Operation& operation = operation_of(expr);
  if (!context_.checks.keeps(expr)) return infix(operation, symbol, binds);
  return {fmt::format("rt::{}({}, {}, {})", function, write(operation.operands.front(), Typed::Yes),
                      write(operation.operands.back(), Typed::Yes), site(expr.origin))};
}

Expressions::Code Expressions::negation(const ir::Expr& expr) const {
  const ir::Expr& operand = operation_of(expr).operands.front();
  if (!context_.checks.keeps(expr)) {
    return {"-" + write(operand, Typed::No, Binds::Postfix), Binds::Prefix};
  }
  return {fmt::format("rt::neg({}, {})", write(operand, Typed::No), site(expr.origin))};
}

std::string Expressions::index(const ir::Expr& expr) const {
  return write(expr, Typed{expr.as<ir::Number>() != nullptr});
}

std::string Expressions::subscript(const ir::Expr& expr) const {
  const auto* number = expr.as<ir::Number>();
  if (number == nullptr) return fmt::format("[{} as usize]", write(expr, Typed::No, Binds::Prefix));
  // A negative one can be proved in range only where no run comes.
  return fmt::format("[{}{}]", number->value.str(),
                     number->value.sign() < 0 ? "_i64 as usize" : "");
}

Expressions::Code Expressions::element(const ir::Expr& expr) const {
  if (const std::string* row = context_.rows.name_of(expr)) return {*row};
  const ir::Exprs& operands = operation_of(expr).operands;
  const std::string whole = receiver(operands.front());
  if (!context_.checks.keeps(expr)) return {whole + subscript(operands.back())};
  return {fmt::format("*{}.at({}, {})", whole, index(operands.back()), site(expr.origin)),
          Binds::Prefix};
}

Expressions::Code Expressions::project(const ir::Expr& expr) const {
  const std::string text = receiver(operation_of(expr).operands.front()) + projection(expr, "get");
  return gives_reference(expr) ? Code{"*" + text, Binds::Prefix} : Code{text};
}

bool Expressions::gives_reference(const ir::Expr& expr) const {
  if (const ir::Operation* part = expr.as(Op::Project)) {
    return part->operands.front().type.kind() == TypeKind::Data;
  }
  return expr.as(Op::Element) != nullptr && context_.checks.keeps(expr);
}

std::string Expressions::receiver(const ir::Expr& expr) const {
  return gives_reference(expr) ? write(expr, Typed::No).substr(1)
                               : write(expr, Typed::No, Binds::Postfix);
}

std::string Expressions::projection(const ir::Expr& expr, std::string_view prefix) {
  const ir::Operation& part = operation_of(expr);
  const Type whole = part.operands.front().type;
  if (whole.kind() == TypeKind::Tuple) return fmt::format(".{}", part.field);
  return fmt::format(".{}_{}({})", prefix,
                     whole.data().constructors[part.constructor].fields[part.field].name,
                     part.check ? site(expr.origin) : "");
}

Expressions::Code Expressions::vector(const ir::Expr& expr, Typed typed) const {
  if (!operation_of(expr).operands.empty()) fail_on_ghost(expr);
  if (typed == Typed::Yes) return {"Vec::new()"};
  return {fmt::format("Vec::<{}>::new()", context_.layout.type(expr.type.element()))};
}

Expressions::Code Expressions::construct(const ir::Expr& expr, Typed typed) const {
  const ir::Operation& operation = operation_of(expr);
  std::vector<std::string> values;
  values.reserve(operation.operands.size());
  for (const ir::Expr& part : operation.operands) values.push_back(write(part, typed));
  if (expr.type.kind() == TypeKind::Tuple) return {grouped(values)};

  const DataType& data = expr.type.data();
  const DataConstructor& constructor = data.constructors[operation.constructor];
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (context_.layout.is_boxed(data, constructor.fields[i])) {
      values[i] = fmt::format("DeepBox::new({})", values[i]);
    }
  }
  std::string turbofish;
  if (typed == Typed::No) turbofish = angled(context_.layout.held_arguments(expr.type));
  if (!turbofish.empty()) turbofish.insert(0, "::");
  const Enum& declaration = context_.layout.of(data);
  return {context_.layout.variant(data, operation.constructor, turbofish) +
              variant_fields(declaration, constructor, values),
          values.empty() || declaration.is_option ? Binds::Postfix : Binds::Braces};
}

std::string Expressions::pattern(const ir::Pattern& pattern, Type subject) const {
  std::vector<std::string> names;
  names.reserve(pattern.fields.size());
  for (const Variable* field : pattern.fields) names.push_back(identifier(field->name));
  if (subject.kind() == TypeKind::Tuple) return grouped(names);
  const DataType& data = subject.data();
  return context_.layout.variant(data, pattern.constructor) +
         variant_fields(context_.layout.of(data), data.constructors[pattern.constructor], names);
}

}  // namespace b17::backend_rust
