// Carries a type that a use has fixed back down to the empty literals that left it open.
#include <cstddef>
#include <vector>

#include "constructs/expressions.hpp"

namespace b17::checker {

// Whatever `target` leaves open takes the default.
void Expressions::settle(Term term, Type target) {
  Type& type = context_.module.annotate(term).type;
  if (!context_.facts.has_open(type)) return;
  type = rules_.close(rules_.fill(type, target), mode_);
  if (!is_invalid(type)) settle_operands(term, type);
}

// Reaches the operands whose types flow into the form's. The form has settled all others itself.
void Expressions::settle_operands(Term term, Type type) {
  switch (term.kind()) {
    case Kind::If:
      for (const Term branch : term.children(2)) settle(branch, type);
      break;
    case Kind::Match:
      for (const Term arm : term.children(2)) settle(arm[2], type);
      break;
    case Kind::Take:
    case Kind::Drop:
      settle(term[1], type);
      break;
    case Kind::Concat:
    case Kind::Msum:
    case Kind::Union:
    case Kind::Diff:
    case Kind::Inter:
      for (const Term side : term.operands()) settle(side, type);
      break;
    case Kind::Multiset:
      settle(term[1], rules_.make(TypeKind::Seq, type.arguments()));
      break;
    case Kind::SeqLit:
    case Kind::IsetLit:
      for (const Term entry : term.operands()) settle(entry, type.element());
      break;
    case Kind::SeqBuild:
      settle(term[2][2], type.element());
      break;
    case Kind::MapLit:
      for (const Term entry : term.operands()) {
        settle(entry[0], type.arguments()[0]);
        settle(entry[1], type.arguments()[1]);
      }
      break;
    case Kind::Update:
      settle(term[1], type);
      settle(term[2], type.arguments()[0]);
      settle(term[3], type.arguments()[1]);
      break;
    case Kind::Tuple:
      for (std::size_t i = 1; i < term.size(); ++i) settle(term[i], type.arguments()[i - 1]);
      break;
    case Kind::Apply: {
      const Meaning& meaning = context_.module.meaning(term);
      if (meaning.item->kind != Kind::Data) break;
      const DataConstructor& constructor = meaning.item->data.constructors[meaning.constructor];
      for (std::size_t i = 1; i < term.size(); ++i) {
        settle(term[i], rules_.substitute(constructor.fields[i - 1].type, type.arguments()));
      }
      break;
    }
    default:
      settle_projection(term, type);
  }
}

// `type` is that of one part of the form's first operand.
void Expressions::settle_projection(Term term, Type type) {
  const Kind kind = term.kind();
  if (kind == Kind::Idx || kind == Kind::Last) {
    settle(term[1], rules_.make(TypeKind::Seq, {type}));
  } else if (kind == Kind::Lookup) {
    settle(term[1], rules_.make(TypeKind::Map, {context_.module.type_of(term[2]), type}));
  } else if (kind == Kind::Get || kind == Kind::Field) {
    const Meaning& meaning = context_.module.meaning(term);
    const Type whole = context_.module.type_of(term[1]);
    std::vector<Type> arguments = whole.arguments();
    if (kind == Kind::Get) {
      arguments[meaning.field] = type;
    } else {
      const DataField& declared =
          whole.data().constructors[meaning.constructor].fields[meaning.field];
      rules_.infer_arguments(declared.type, type, arguments, mode_);
    }
    settle(term[1], rules_.rebuild(whole, arguments));
  }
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
