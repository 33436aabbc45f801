#include "constructs/expressions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "b17/errors.hpp"
#include "b17/support/integer.hpp"
#include "b17/support/text.hpp"
#include "b17/views.hpp"
#include "constructs/later_kinds.hpp"

namespace b17::checker {
namespace {

bool literal_fits_i64(std::string_view text) {
  constexpr std::size_t kAlwaysFits = 18;
  return text.size() <= kAlwaysFits || Integer::parse(text)->fits_i64();
}

std::string help_for_mismatch(Term term, Type type, Type wanted) {
  if (type.kind() == TypeKind::Int && wanted.kind() == TypeKind::I64) {
    if (term.parent().kind() == Kind::Tuple) {
      return "a tuple doesn't widen to `int`: in a comparison put it on the left, or use `get`";
    }
    return "nothing narrows to `i64`, and ghost arithmetic gives `int`: declare `int` instead";
  }
  if (type.kind() == TypeKind::Seq && wanted.kind() == TypeKind::Vec) {
    return "a seq never becomes a vector: declare a `seq` instead";
  }
  if (type.kind() == TypeKind::Slice && wanted.kind() == TypeKind::Vec) {
    return "a slice is only borrowed: copy it with `(seq-build (len s) (fn (i) (idx s i)))`";
  }
  if (type.is_integer() && wanted.kind() == TypeKind::Bool) return "compare it, as in `(!= x 0)`";
  if (type.kind() == TypeKind::Bool && wanted.is_integer()) return "convert it with `(if b 1 0)`";
  return "give a value of the expected type, or change the type that is declared";
}

std::string help_for_wrong_kind(const Declared& declared) {
  const std::string_view name = declared.name.text();
  switch (as_item(declared.item->kind)) {
    case ItemKind::Spec:
    case ItemKind::Def:
      return fmt::format("only a def can call it, as a statement: `(let ((x TYPE)) (call {} ...))`",
                         name);
    case ItemKind::Lemma:
      return fmt::format("a lemma gives no value: use the statement `(call {} ...)`", name);
    case ItemKind::GhostFn:
    case ItemKind::Data:
      break;
  }
  return fmt::format("use it as the expression `({} ...)`", name);
}

}  // namespace

void Expressions::expect(Term term, Type wanted) {
  conform(term, {wanted});
  // A value for a rejected type is invalid too, so that later passes report nothing more about it.
  if (is_invalid(wanted)) context_.module.annotate(term).type = wanted;
  settle(term, wanted);
}

Type Expressions::type_alone(Term term) {
  infer(term, nothing());
  settle(term, rules_.open());
  return context_.module.type_of(term);
}

void Expressions::salvage(Terms operands) {
  for (const Term term : operands) {
    if (!is_expression(term.kind())) continue;
    const bool wraps = term.kind() == Kind::Borrow || term.kind() == Kind::Replace;
    if (wraps) {
      salvage(term.operands());
    } else {
      as_ghost().expect(term, rules_.invalid());
    }
  }
}

void Expressions::annotate_only(Terms operands) {
  const Reporter::Muted muted(context_.reporter);
  salvage(operands);
}

Expressions::Expected Expressions::part_of(Expected whole, TypeKind kind, std::size_t index) const {
  if (is_invalid(whole.type)) return whole;
  if (whole.type.kind() != kind) return nothing();
  return {whole.type.arguments()[index], whole.firm};
}

Type Expressions::infer(Term term, Expected expected) {
  const std::size_t open_before = open_results_;
  Type type = rules_.invalid();
  if (mode_ == Mode::Runtime && is_ghost(term.kind())) {
    report_ghost_only(term, quoted(term.head()));
  } else {
    type = infer_form(term, expected);
  }
  context_.module.annotate(term).type = type;
  if (context_.facts.has_open(type)) {
    ++open_results_;
  } else if (open_results_ != open_before && !is_invalid(type)) {
    settle_operands(term, type);
  }
  return type;
}

Type Expressions::infer_form(Term term, Expected expected) {
  switch (as_expression(term.kind())) {
    case ExpressionKind::Integer:
      return integer_literal(term, expected);
    case ExpressionKind::True:
    case ExpressionKind::False:
      return rules_.boolean();
    case ExpressionKind::Variable:
      return variable(term);
    case ExpressionKind::Add:
    case ExpressionKind::Subtract:
    case ExpressionKind::Multiply:
    case ExpressionKind::Divide:
    case ExpressionKind::Remainder:
    case ExpressionKind::Neg:
      return operation(term, rules_.integer(mode_), rules_.integer(mode_));
    case ExpressionKind::Less:
    case ExpressionKind::LessEqual:
    case ExpressionKind::Greater:
    case ExpressionKind::GreaterEqual:
      return operation(term, rules_.integer(mode_), rules_.boolean());
    case ExpressionKind::And:
    case ExpressionKind::Or:
    case ExpressionKind::Implies:
    case ExpressionKind::Not:
      return operation(term, rules_.boolean(), rules_.boolean());
    case ExpressionKind::Equal:
    case ExpressionKind::NotEqual:
      return equality(term);
    case ExpressionKind::If:
      return conditional(term, expected);
    case ExpressionKind::Forall:
    case ExpressionKind::Exists:
    case ExpressionKind::IsetOf:
      return quantifier(term);
    case ExpressionKind::Apply:
      return application(term, expected);
    case ExpressionKind::Borrow:
      return misplaced_borrow(term);
    case ExpressionKind::Match:
      return match(term, expected);
    case ExpressionKind::Is:
      return is(term);
    case ExpressionKind::Field:
      return field(term);
    case ExpressionKind::Tuple:
      return tuple(term, expected);
    case ExpressionKind::Get:
      return get(term);
    case ExpressionKind::Rank:
      data_operand(view::Unary(term).operand);
      return rules_.integer(mode_);
    case ExpressionKind::VecNew:
      return rules_.make(TypeKind::Vec, {rules_.open()});
    case ExpressionKind::SeqLit:
    case ExpressionKind::IsetLit:
    case ExpressionKind::MapLit:
      return collection_literal(term, expected);
    case ExpressionKind::SeqBuild:
      return seq_build(term, expected);
    case ExpressionKind::Len:
      return length(term);
    case ExpressionKind::Last:
      return element_of(view::Unary(term).operand);
    case ExpressionKind::Idx:
      return indexed_element(term);
    case ExpressionKind::Take:
    case ExpressionKind::Drop:
      return rules_.make(TypeKind::Seq, {indexed_element(term)});
    case ExpressionKind::Concat:
      return concatenation(term);
    case ExpressionKind::Multiset:
      return rules_.make(TypeKind::Multiset, {element_of(view::Unary(term).operand)});
    case ExpressionKind::Contains:
    case ExpressionKind::Occurrences:
      return search(term);
    case ExpressionKind::Msum:
    case ExpressionKind::Union:
    case ExpressionKind::Diff:
    case ExpressionKind::Inter:
      return combination(term);
    case ExpressionKind::Update:
      return update(term, expected);
    case ExpressionKind::Lookup:
      return lookup(term);
    case B17_LATER_EXPRESSIONS:
    case ExpressionKind::Replace:
      break;  // the grammar has it only as the value of a `let`, which checks it
  }
  throw Fault(fmt::format("{} can't stand here", node_id(term)));
}

// Like `expect`, but leaves open parts open.
Type Expressions::conform(Term term, Expected expected) {
  const Type type = infer(term, expected);
  if (!expected.firm || rules_.fits(type, expected.type, mode_)) return type;
  report_mismatch(term, type, expected.type);
  return rules_.invalid();
}

void Expressions::report_mismatch(Term term, Type type, Type wanted) {
  context_.reporter.error(
      term, kWrongType,
      fmt::format("expected {}, but {} is {}", context_.facts.quoted(wanted), quoted(term),
                  context_.facts.quoted(rules_.close(type, mode_))),
      help_for_mismatch(term, type, wanted));
  context_.module.annotate(term).type = rules_.invalid();
}

void Expressions::report_ghost_only(Term form, std::string_view what) {
  context_.reporter.error(
      form, kGhostOnly, fmt::format("{} exists only in ghost code", what),
      "keep it in a contract, an invariant or a ghost statement, and compute the value that the "
      "def needs with runtime operations");
  if (is_expression(form.kind())) as_ghost().infer(form, {rules_.invalid()});
}

// `type` if it is one of `kinds`, and else Invalid.
Type Expressions::operand(Term term, Type type, std::initializer_list<TypeKind> kinds,
                          std::string_view what) {
  if (is_invalid(type) || std::ranges::find(kinds, type.kind()) != kinds.end()) return type;
  context_.reporter.error(
      term, kWrongType,
      fmt::format("{} takes {}, but {} is {}", quoted(term.parent().head()), what, quoted(term),
                  context_.facts.quoted(rules_.close(type, mode_))),
      fmt::format("give it {}", what));
  return context_.module.annotate(term).type = rules_.invalid();
}

Type Expressions::meet(Term form, Type left, Type right) {
  if (const Type joined = rules_.join(left, right, mode_)) return joined;
  context_.reporter.error(form, kWrongType,
                          fmt::format("{} needs one type, but has {} and {}", quoted(form.head()),
                                      context_.facts.quoted(left), context_.facts.quoted(right)),
                          "make the types agree; an empty literal or a constructor such as "
                          "`(none)` gets its type from a `let` or `ghost-let`");
  return rules_.invalid();
}

Type Expressions::integer_literal(Term term, Expected expected) {
  const bool runtime = mode_ == Mode::Runtime;
  if (!runtime && expected.type.kind() != TypeKind::I64) return rules_.integer(Mode::Ghost);
  if (literal_fits_i64(term.text())) return rules_.integer(Mode::Runtime);
  if (!runtime && !expected.firm) return rules_.integer(Mode::Ghost);
  context_.reporter.error(
      term, kWrongType, fmt::format("{} doesn't fit `i64`", quoted(term)),
      "an `i64` lies in -9223372036854775808 to 9223372036854775807; only a ghost `int` is larger");
  return rules_.invalid();
}

Type Expressions::variable(Term term) {
  const Variable* found = scope_.resolve(term);
  if (found == nullptr) return rules_.invalid();
  if (mode_ == Mode::Ghost || !found->ghost) return found->type;
  context_.reporter.error(
      term, kGhostVariable,
      fmt::format("runtime code can't read the ghost variable {}", quoted(term)),
      "bind it with `let`, or read it only in invariants, asserts and other ghost code");
  return rules_.invalid();
}

Type Expressions::operation(Term term, Type operands, Type result) {
  for (const Term each : term.operands()) expect(each, operands);
  return result;
}

// The types of two operands that must agree. The first guides the second, and a literal goes
// second.
Expressions::Pair Expressions::infer_pair(Term term) {
  const auto is_literal = [&](Term side) {
    if (side.kind() == Kind::Apply) {
      const Declared* head = context_.names.find_value(side.head().text());
      return head != nullptr && head->item != nullptr && head->item->kind == Kind::Data;
    }
    return side.kind() == Kind::SeqLit || side.kind() == Kind::IsetLit ||
           side.kind() == Kind::MapLit || side.kind() == Kind::VecNew;
  };
  const auto [left, right] = view::Binary(term);
  const bool flips = is_literal(left) && !is_literal(right);
  const Type first = infer(flips ? right : left, nothing());
  const bool passes = may_use(term, Feature::Nesting) && !is_scalar(first);
  const Type second = infer(flips ? left : right, passes ? Expected{first} : nothing());
  return flips ? Pair{second, first} : Pair{first, second};
}

Type Expressions::equality(Term term) {
  const auto [left, right] = infer_pair(term);
  // A vector against a slice is a ghost comparison, and no clash of types.
  const Type joined = rules_.close(as_ghost().meet(term, left, right), mode_);
  if (is_invalid(joined)) return joined;
  if (mode_ == Mode::Runtime && !is_scalar(joined)) {
    context_.reporter.error(term, kGhostOnly,
                            fmt::format("runtime code compares only `bool` and `i64`, not {}",
                                        context_.facts.quoted(joined)),
                            "compare the parts: elements in a loop, constructors with `is`");
    return rules_.invalid();
  }
  for (const Term side : term.operands()) settle(side, joined);
  return rules_.boolean();
}

Type Expressions::conditional(Term term, Expected expected) {
  const view::If parts(term);
  expect_bool(parts.condition);
  const Type then = infer(parts.then, expected);
  return meet(term, then, infer(parts.otherwise, expected));
}

Type Expressions::quantifier(Term term) {
  const Scope::Block block(scope_, term);
  const auto [bindings, body] = view::Quantifier(term);
  scope_.declare_exact(bindings, Variable::Role::Binder);
  expect_bool(body);
  if (term.kind() != Kind::IsetOf) return rules_.boolean();
  return rules_.make(TypeKind::Iset,
                     {context_.module.variable(view::Binding(bindings.back()).name).type});
}

const Declared* Expressions::resolve_callee(Term name, Kind first, Kind second) {
  const Declared* declared = context_.names.find_value(name.text());
  if (declared == nullptr && scope_.find(name.text()) != nullptr) {
    context_.reporter.error(name, kWrongType,
                            fmt::format("{} is a variable, and takes no arguments", quoted(name)),
                            "write it without parentheses; to read an element, use `idx`");
  } else if (declared == nullptr) {
    const bool called = name.parent().kind() == Kind::Call;
    context_.reporter.unknown_name(
        name, kBadName,
        fmt::format("there is no {} {}", called ? "spec or lemma" : "ghost-fn or constructor",
                    quoted(name)),
        "declare it as an item of this module",
        [&] { return context_.names.values_of(first, second); });
  } else if (!declared->clashes) {
    if (declared->item->kind == first || declared->item->kind == second) return declared;
    context_.reporter.error(
        name, kWrongType,
        fmt::format("{} is {}, and can't be used like this", quoted(name), declared->what()),
        help_for_wrong_kind(*declared));
  }
  return nullptr;
}

bool Expressions::has_arguments(Term form, Terms arguments, const Item& callee) {
  if (arguments.size() == callee.parameters.size()) return true;
  std::vector<std::string> parameters;
  parameters.reserve(callee.parameters.size());
  for (const Variable* parameter : callee.parameters) {
    parameters.push_back(quoted(parameter->declaration.parent()));
  }
  context_.reporter.wrong_count(
      form, fmt::format("`{}` takes {}", callee.name, count_of(parameters.size(), "argument")),
      arguments.size(),
      parameters.empty() ? "give it none" : "give a value for each of " + join(parameters, ", "));
  salvage(arguments);
  return false;
}

Type Expressions::application(Term term, Expected expected) {
  const auto [name, arguments] = view::Call(term);
  const Declared* declared = resolve_callee(name, Kind::GhostFn, Kind::Data);
  if (declared == nullptr) {
    salvage(arguments);
    return rules_.invalid();
  }
  const Item& callee = *declared->item;
  if (callee.kind == Kind::Data) return construct(term, *declared, expected);
  if (mode_ == Mode::Runtime) {
    report_ghost_only(term, fmt::format("the ghost-fn {}", quoted(name)));
    return rules_.invalid();
  }
  context_.module.annotate(term).item = &callee;
  if (!has_arguments(term, arguments, callee)) return rules_.invalid();
  for (std::size_t i = 0; i < callee.parameters.size(); ++i) {
    expect(arguments[i], callee.parameters[i]->type);
  }
  return callee.result_type;
}

Type Expressions::misplaced_borrow(Term term) {
  const Term vector = view::Unary(term).operand;
  context_.reporter
      .error(term, kMisplacedSlice, "`borrow` can only be an argument in a call of a def",
             fmt::format("write {} alone: reading a vector moves nothing", quoted(vector)))
      .suggestions.push_back(replacing(term, std::string(vector.text())));
  annotate_only(term.operands());
  return rules_.invalid();
}

}  // namespace b17::checker
