#include "translation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>

#include "b17/errors.hpp"

namespace b17::smt_cvc5 {
namespace {

using cvc5::Kind;
using smt::index;
using smt::Op;

std::string sort_name(smt::SortId id) { return fmt::format("S{}", index(id)); }

// For the operations that take their operands and nothing else.
Kind plain_kind(Op op) {
  switch (op) {
    case Op::Not:
      return Kind::NOT;
    case Op::And:
      return Kind::AND;
    case Op::Or:
      return Kind::OR;
    case Op::Implies:
      return Kind::IMPLIES;
    case Op::Ite:
      return Kind::ITE;
    case Op::Equal:
      return Kind::EQUAL;
    case Op::Less:
      return Kind::LT;
    case Op::LessEqual:
      return Kind::LEQ;
    case Op::Add:
      return Kind::ADD;
    case Op::Subtract:
      return Kind::SUB;
    case Op::Multiply:
      return Kind::MULT;
    case Op::Negate:
      return Kind::NEG;
    case Op::Div:
      return Kind::INTS_DIVISION;
    case Op::Mod:
      return Kind::INTS_MODULUS;
    case Op::Select:
      return Kind::SELECT;
    case Op::Store:
      return Kind::STORE;
    case Op::Trigger:
      return Kind::INST_PATTERN;
    default:
      throw Fault("a query holds an unknown operation");
  }
}

}  // namespace

Translation::Translation(cvc5::Solver& solver, const smt::Formulas& formulas)
    : solver_(solver),
      formulas_(formulas),
      sorts_(formulas.sorts().size()),
      functions_(formulas.functions().size()) {
  terms_.reserve(formulas.size());
  for (const std::vector<smt::SortId>& group : smt::declaration_order(formulas)) {
    if (formulas.sort(group.front()).kind == smt::SortKind::Datatype) declare_datatypes(group);
  }
}

cvc5::Term Translation::operator[](smt::Expr expr) {
  while (terms_.size() <= index(expr)) {
    terms_.push_back(translate(static_cast<smt::Expr>(terms_.size())));
  }
  return terms_[index(expr)];
}

cvc5::Sort Translation::sort(smt::SortId id) {
  cvc5::Sort& known = sorts_[index(id)];
  if (!known.isNull()) return known;
  const smt::Sort& wanted = formulas_.sort(id);
  switch (wanted.kind) {
    case smt::SortKind::Bool:
      return known = solver_.getBooleanSort();
    case smt::SortKind::Int:
      return known = solver_.getIntegerSort();
    case smt::SortKind::Opaque:
      return known = solver_.mkUninterpretedSort(sort_name(id));
    case smt::SortKind::Array: {
      const cvc5::Sort key = sort(wanted.arguments[0]);
      return known = solver_.mkArraySort(key, sort(wanted.arguments[1]));
    }
    case smt::SortKind::BitVector:
      return known = solver_.mkBitVectorSort(wanted.width);
    case smt::SortKind::Datatype:
      break;
  }
  throw Fault("a datatype mentions itself inside an array");
}

void Translation::declare_datatypes(const std::vector<smt::SortId>& group) {
  const auto constructor = [&](const std::string& name, const std::vector<smt::SortId>& fields) {
    cvc5::DatatypeConstructorDecl made = solver_.mkDatatypeConstructorDecl(name);
    for (std::size_t at = 0; at < fields.size(); ++at) {
      const std::string selector = fmt::format("{}_{}", name, at);
      if (std::ranges::find(group, fields[at]) != group.end()) {
        made.addSelectorUnresolved(selector, sort_name(fields[at]));
      } else {
        made.addSelector(selector, sort(fields[at]));
      }
    }
    return made;
  };

  std::vector<cvc5::DatatypeDecl> declarations;
  for (const smt::SortId id : group) {
    declarations.push_back(solver_.mkDatatypeDecl(sort_name(id)));
    const auto& constructors = formulas_.sort(id).constructors;
    for (std::size_t at = 0; at < constructors.size(); ++at) {
      const std::string name = fmt::format("c{}_{}", index(id), at);
      declarations.back().addConstructor(constructor(name, constructors[at]));
    }
  }
  const std::vector<cvc5::Sort> made = solver_.mkDatatypeSorts(declarations);
  for (std::size_t at = 0; at < group.size(); ++at) sorts_[index(group[at])] = made[at];
}

cvc5::Term Translation::function(std::size_t number) {
  cvc5::Term& known = functions_[number];
  if (!known.isNull()) return known;
  const smt::Function& wanted = formulas_.functions()[number];
  std::vector<cvc5::Sort> domain;
  domain.reserve(wanted.parameters.size());
  for (const smt::SortId parameter : wanted.parameters) domain.push_back(sort(parameter));
  const cvc5::Sort result = sort(wanted.result);
  return known = solver_.mkConst(domain.empty() ? result : solver_.mkFunctionSort(domain, result),
                                 fmt::format("f{}", number));
}

cvc5::Term Translation::translate(smt::Expr expr) {
  const smt::Node& node = formulas_.node(expr);
  std::vector<cvc5::Term> operands;
  for (const smt::Expr operand : formulas_.operands(expr)) {
    operands.push_back(terms_[index(operand)]);
  }
  const auto constructor_of = [&](smt::Expr value) {
    return sort(formulas_.sort_of(value)).getDatatype()[node.first];
  };
  switch (node.op) {
    case Op::True:
    case Op::False:
      return solver_.mkBoolean(node.op == Op::True);
    case Op::Number:
      return solver_.mkInteger(formulas_.number_of(expr).str());
    case Op::Bound:
      return solver_.mkVar(sort(node.sort));
    case Op::Apply:
      if (operands.empty()) return function(node.first);
      return apply(Kind::APPLY_UF, function(node.first), std::move(operands));
    case Op::Construct:
      return apply(Kind::APPLY_CONSTRUCTOR, constructor_of(expr).getTerm(), std::move(operands));
    case Op::Test:
      return apply(Kind::APPLY_TESTER, constructor_of(formulas_.operands(expr)[0]).getTesterTerm(),
                   std::move(operands));
    case Op::Project:
      return apply(Kind::APPLY_SELECTOR,
                   constructor_of(formulas_.operands(expr)[0])[node.second].getTerm(),
                   std::move(operands));
    case Op::Forall:
    case Op::Exists:
      return quantify(expr);
    case Op::BitVector:
      return bit_vector_operation(expr, operands);
    default:
      return solver_.mkTerm(plain_kind(node.op), operands);
  }
}

cvc5::Term Translation::apply(Kind kind, const cvc5::Term& head, std::vector<cvc5::Term> operands) {
  operands.insert(operands.begin(), head);
  return solver_.mkTerm(kind, operands);
}

// cvc5 doesn't allow for shadowing, so each quantifier binds variables of its own. The inner ones
// have theirs by now, and what is left of a Bound node in the body is this quantifier's.
cvc5::Term Translation::quantify(smt::Expr expr) {
  const smt::Quantifier parts = formulas_.quantifier(expr);
  std::vector<cvc5::Term> shared;
  std::vector<cvc5::Term> own;
  for (const smt::Expr variable : parts.variables) {
    shared.push_back(terms_[index(variable)]);
    own.push_back(solver_.mkVar(shared.back().getSort()));
  }
  const auto bind = [&](smt::Expr part) { return terms_[index(part)].substitute(shared, own); };

  std::vector<cvc5::Term> children = {solver_.mkTerm(Kind::VARIABLE_LIST, own), bind(parts.body)};
  std::vector<cvc5::Term> patterns;
  for (const smt::Expr trigger : parts.triggers) patterns.push_back(bind(trigger));
  if (!patterns.empty()) children.push_back(solver_.mkTerm(Kind::INST_PATTERN_LIST, patterns));
  return solver_.mkTerm(formulas_.op(expr) == Op::Forall ? Kind::FORALL : Kind::EXISTS, children);
}

}  // namespace b17::smt_cvc5
