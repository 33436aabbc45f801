#include "compiler.hpp"

#include <algorithm>
#include <string>

#include "b17/errors.hpp"

namespace b17::interp {

const Module& Routine::module() const { return compiler_.module(); }

Site& Routine::site(Family family, Term node, Use use) const {
  return compiler_.site(family, node, {}, use);
}

Site& Routine::site(Family family, Term node, Term clause) const {
  return compiler_.site(family, node, clause, Use::Ghost);
}

const Routine::Contract& Routine::contract() {
  if (contract_) return *contract_;
  Contract contract;
  for (const Term clause : item_.preconditions) contract.preconditions.push_back(&ghost(clause));
  for (const Term clause : item_.postconditions) contract.postconditions.push_back(&ghost(clause));
  if (item_.recursive && item_.measure) contract.measure = &ghost(item_.measure);
  if (item_.kind == Kind::GhostFn) contract.result = &ghost(item_.body[1]);
  contract_ = std::make_unique<Contract>(std::move(contract));
  return *contract_;
}

const Stmts& Routine::compile_body() {
  if (!item_.body) {
    const std::string name(item_.name);
    throw UsageError("the run reached `" + name + "`, a spec with no def; write (def " + name +
                     " (body ...)) to run it");
  }
  body_ = std::make_unique<Stmts>(compile_statements(*this, item_.body.operands()));
  return *body_;
}

const Expr& Routine::ghost(Term expression) {
  ExprPtr& compiled = ghosts_[expression];
  if (!compiled) compiled = compile(*this, expression, Use::Ghost);
  return *compiled;
}

Routine& Compiler::routine(const Item& item) {
  return routines_.try_emplace(&item, *this, item).first->second;
}

Site& Compiler::site(Family family, Term node, Term clause, Use use) {
  const SiteKey key{family, &node.tree(), node.id(), clause ? &clause.tree() : nullptr,
                    clause.id()};
  Site*& site = site_index_[key];
  if (site == nullptr) {
    sites_.push_back(std::make_unique<Site>(Site{family, node, clause, use == Use::Ghost}));
    site = sites_.back().get();
  }
  return *site;
}

bool Compiler::moves(Type type) {
  if (type.kind() != TypeKind::Tuple && type.kind() != TypeKind::Data) {
    return type.kind() == TypeKind::Vec;
  }
  // A type that is met again while its fields are being read is recursive, and so moves.
  if (const auto [known, is_new] = moving_.try_emplace(type, true); !is_new) return known->second;
  bool moving = false;
  if (type.kind() == TypeKind::Tuple) {
    moving = std::ranges::any_of(type.arguments(), [&](Type part) { return moves(part); });
  } else {
    for (const DataConstructor& constructor : type.data().constructors) {
      for (const DataField& field : constructor.fields) {
        moving = moving || moves(module_.types().substitute(field.type, type.arguments()));
      }
    }
  }
  return moving_[type] = moving;
}

bool Compiler::application_could_fault(const Item& callee) {
  if (callee.kind == Kind::Data) return false;
  if (callee.recursive || !callee.preconditions.empty() || unfolding_ > kMaxDepth) return true;
  if (const auto known = faulting_.find(&callee); known != faulting_.end()) return known->second;
  return faulting_[&callee] = could_fault(callee.body);
}

bool Compiler::could_fault(Term expression) {
  switch (expression.kind()) {
    case Kind::Divide:
    case Kind::Remainder:
      if (expression[2].kind() != Kind::Integer || expression[2].text() == "0") return true;
      break;
    case Kind::Field:
      if (module_.meaning(expression).item->data.constructors.size() > 1) return true;
      break;
    case Kind::Apply:
      if (application_could_fault(*module_.meaning(expression).item)) return true;
      break;
    case Kind::Idx:
    case Kind::Take:
    case Kind::Drop:
    case Kind::Last:
    case Kind::SeqBuild:
    case Kind::Lookup:
      return true;
    default:
      break;
  }
  ++unfolding_;
  const bool faults =
      std::ranges::any_of(expression.children(), [&](Term part) { return could_fault(part); });
  --unfolding_;
  return faults;
}

namespace {

ExprPtr compile_node(Routine& routine, Term expression, Use use) {
  const Kind kind = expression.kind();
  if (kind >= Kind::Add && kind <= Kind::Neg) {
    return use == Use::Ghost ? compile_ghost_scalar(routine, expression)
                             : compile_scalar(routine, expression);
  }
  switch (kind) {
    case Kind::Integer:
    case Kind::True:
    case Kind::False:
    case Kind::Variable:
    case Kind::Borrow:
      return compile_leaf(routine, expression, use);
    case Kind::Len:
    case Kind::Idx:
    case Kind::Is:
    case Kind::Field:
    case Kind::Get:
      return compile_read(routine, expression, reading(use));
    case Kind::Apply:
      if (routine.meaning(expression).item->kind == Kind::GhostFn) {
        return compile_application(routine, expression);
      }
      [[fallthrough]];
    case Kind::If:
    case Kind::Match:
    case Kind::VecNew:
    case Kind::SeqLit:
    case Kind::SeqBuild:
    case Kind::Tuple:
      return compile_structure(routine, expression, use);
    case Kind::Replace:
      return compile_replace(routine, expression);
    case Kind::Forall:
    case Kind::Exists:
      return compile_quantifier(routine, expression);
    case Kind::IsetOf:
      return compile_comprehension(routine, expression);
    default:
      return compile_collection(routine, expression);
  }
}

}  // namespace

ExprPtr compile(Routine& routine, Term expression, Use use) {
  ExprPtr node = compile_node(routine, expression, use);
  if (use == Use::Ghost || expression.kind() == Kind::Borrow) return node;
  if (const Type type = routine.meaning(expression).type; is_scalar(type)) {
    node->set_scalar(scalar_tag(type), routine.compiler().shortcuts().find(expression));
  }
  return node;
}

Exprs compile_all(Routine& routine, Terms expressions, Use use) {
  Exprs compiled;
  for (const Term expression : expressions) compiled.push_back(compile(routine, expression, use));
  return compiled;
}

Stmts compile_statements(Routine& routine, Terms statements) {
  Stmts compiled;
  for (const Term statement : statements) compiled.push_back(compile_statement(routine, statement));
  return compiled;
}

}  // namespace b17::interp
