// Carries a type that a use has fixed back down to the empty literals that left it open.
#include <cstddef>
#include <vector>

#include "b17/views.hpp"
#include "constructs/expressions.hpp"
#include "constructs/later_kinds.hpp"

namespace b17::checker {

// Whatever `target` leaves open takes the default.
void Expressions::settle(Term term, Type target) {
  Type& type = context_.module.annotate(term).type;
  if (!context_.facts.has_open(type)) return;
  type = rules_.close(rules_.fill(type, target), mode_);
  if (!is_invalid(type)) settle_operands(term, type);
}

// Settles the operands whose types are part of the form's type. The others were settled when the
// form was checked.
void Expressions::settle_operands(Term term, Type type) {
  switch (as_expression(term.kind())) {
    case ExpressionKind::If:
      settle(view::If(term).then, type);
      return settle(view::If(term).otherwise, type);
    case ExpressionKind::Match:
      for (const Term arm : view::Match(term).arms) settle(view::Case(arm).body, type);
      return;
    case ExpressionKind::Take:
    case ExpressionKind::Drop:
      return settle(view::Binary(term).left, type);
    case ExpressionKind::Concat:
    case ExpressionKind::Msum:
    case ExpressionKind::Union:
    case ExpressionKind::Diff:
    case ExpressionKind::Inter:
      for (const Term side : term.operands()) settle(side, type);
      return;
    case ExpressionKind::Multiset:
      return settle(view::Unary(term).operand, rules_.make(TypeKind::Seq, type.arguments()));
    case ExpressionKind::SeqLit:
    case ExpressionKind::IsetLit:
      for (const Term entry : term.operands()) settle(entry, type.element());
      return;
    case ExpressionKind::SeqBuild:
      return settle(view::SeqBuild(term).body, type.element());
    case ExpressionKind::MapLit:
      for (const Term entry : term.operands()) {
        settle(view::MapEntry(entry).key, type.arguments().front());
        settle(view::MapEntry(entry).value, type.arguments().back());
      }
      return;
    case ExpressionKind::Update: {
      const auto [map, key, value] = view::Update(term);
      settle(map, type);
      settle(key, type.arguments().front());
      return settle(value, type.arguments().back());
    }
    case ExpressionKind::Tuple: {
      const Terms parts = term.operands();
      for (std::size_t i = 0; i < parts.size(); ++i) settle(parts[i], type.arguments()[i]);
      return;
    }
    case ExpressionKind::Apply:
      return settle_fields(term, type);
    case ExpressionKind::Idx:
      return settle(view::Projection(term).subject, rules_.make(TypeKind::Seq, {type}));
    case ExpressionKind::Last:
      return settle(view::Unary(term).operand, rules_.make(TypeKind::Seq, {type}));
    case ExpressionKind::Lookup: {
      const auto [map, key] = view::Binary(term);
      return settle(map, rules_.make(TypeKind::Map, {context_.module.type_of(key), type}));
    }
    case ExpressionKind::Get:
    case ExpressionKind::Field:
      return settle_projection(term, type);
    // No operand's type is part of the type of these.
    case ExpressionKind::Integer:
    case ExpressionKind::True:
    case ExpressionKind::False:
    case ExpressionKind::Variable:
    case ExpressionKind::Add:
    case ExpressionKind::Subtract:
    case ExpressionKind::Multiply:
    case ExpressionKind::Divide:
    case ExpressionKind::Remainder:
    case ExpressionKind::Equal:
    case ExpressionKind::NotEqual:
    case ExpressionKind::Less:
    case ExpressionKind::LessEqual:
    case ExpressionKind::Greater:
    case ExpressionKind::GreaterEqual:
    case ExpressionKind::And:
    case ExpressionKind::Or:
    case ExpressionKind::Implies:
    case ExpressionKind::Not:
    case ExpressionKind::Neg:
    case ExpressionKind::Len:
    case ExpressionKind::VecNew:
    case ExpressionKind::Is:
    case ExpressionKind::Borrow:
    case ExpressionKind::Replace:
    case ExpressionKind::Forall:
    case ExpressionKind::Exists:
    case ExpressionKind::Contains:
    case ExpressionKind::Occurrences:
    case ExpressionKind::Rank:
    case ExpressionKind::IsetOf:
    case B17_LATER_EXPRESSIONS:
      return;
  }
}

// A ghost-fn's arguments were settled against its parameters, so this is only for a constructor.
void Expressions::settle_fields(Term term, Type type) {
  const Meaning& meaning = context_.module.meaning(term);
  if (meaning.item->kind != Kind::Data) return;
  const DataConstructor& constructor = meaning.item->data.constructors[meaning.constructor];
  const Terms values = view::Call(term).arguments;
  for (std::size_t i = 0; i < values.size(); ++i) {
    settle(values[i], rules_.substitute(constructor.fields[i].type, type.arguments()));
  }
}

// `type` is that of the part that a `get` or a `field` reads.
void Expressions::settle_projection(Term term, Type type) {
  const Meaning& meaning = context_.module.meaning(term);
  const Term subject = view::Projection(term).subject;
  const Type whole = context_.module.type_of(subject);
  std::vector<Type> arguments = whole.arguments();
  if (term.kind() == Kind::Get) {
    arguments[meaning.field] = type;
  } else {
    const DataField& declared =
        whole.data().constructors[meaning.constructor].fields[meaning.field];
    rules_.infer_arguments(declared.type, type, arguments, mode_);
  }
  settle(subject, rules_.rebuild(whole, arguments));
}

// A tuple or constructor may learn an argument's type later; all other uses need it at once.
bool Expressions::may_stay_open(Term term) const {
  const Term parent = term.parent();
  if (parent.kind() == Kind::Tuple) return true;
  if (parent.kind() != Kind::Apply) return false;
  const Item* head = context_.module.meaning(parent).item;
  return head != nullptr && head->kind == Kind::Data;
}

}  // namespace b17::checker
