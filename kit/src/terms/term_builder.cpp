#include "b17/kit/term_builder.hpp"

#include <algorithm>
#include <utility>

#include "b17/escapes.hpp"
#include "b17/kit/typed_values.hpp"
#include "b17/support/errors.hpp"
#include "terms/canonical.hpp"

namespace b17::build {

struct Node::Data {
  Kind kind{};
  std::string spelling;
  Nodes children;
  Term origin;
  std::size_t depth = 0;
};

Node Node::atom(Kind kind, std::string spelling, Term origin) {
  Node node;
  node.data_ = std::make_shared<const Data>(Data{kind, std::move(spelling), {}, origin, 0});
  return node;
}

Node Node::list(Kind kind, Nodes children, Term origin) {
  std::size_t depth = 0;
  for (const Node& child : children) {
    if (!child) throw Fault("a built term lacks one of its parts");
    depth = std::max(depth, child.depth());
  }
  Node node;
  node.data_ = std::make_shared<const Data>(Data{kind, {}, std::move(children), origin, depth + 1});
  return node;
}

Kind Node::kind() const { return data_->kind; }
const std::string& Node::spelling() const { return data_->spelling; }
const Nodes& Node::children() const { return data_->children; }
Term Node::origin() const { return data_->origin; }
std::size_t Node::depth() const { return data_->depth; }

std::strong_ordering operator<=>(const Node& left, const Node& right) {
  if (left.data_ == right.data_) return std::strong_ordering::equal;
  if (!left || !right) return static_cast<bool>(left) <=> static_cast<bool>(right);
  if (left.is_atom() && right.is_atom()) return left.spelling() <=> right.spelling();
  // No subset has fewer bars, and origins must not matter.
  return print_in(Subset::Zero, left) <=> print_in(Subset::Zero, right);
}

namespace {

Node name_atom(std::string_view name) { return Node::atom(Kind::Name, std::string(name)); }
Node word_atom(std::string_view word) { return Node::atom(Kind::Word, std::string(word)); }
Node keyword_atom(Kind kind) { return Node::atom(kind, std::string(keyword(kind))); }

Nodes prepended(Node first, Nodes rest) {
  rest.insert(rest.begin(), std::move(first));
  return rest;
}

void add_clauses(Contract& contract, Nodes& parts) {
  if (!contract.preconditions.empty()) {
    parts.push_back(form(Kind::Requires, std::move(contract.preconditions)));
  }
  if (!contract.postconditions.empty()) {
    parts.push_back(form(Kind::Ensures, std::move(contract.postconditions)));
  }
}

}  // namespace

Node form(Kind kind, Nodes operands) {
  if (keyword(kind).empty()) fail_on_kind(kind, "a form with a keyword");
  return Node::list(kind, prepended(word_atom(keyword(kind)), std::move(operands)));
}

Node copy(Term term, const Substitution& substitute) {
  if (Node replacement = substitute ? substitute(term) : Node()) return replacement;
  if (term.is_atom()) return renamed(term, std::string(current_text(term)));
  return copy_children(term, substitute);
}

Node copy_children(Term list, const Substitution& substitute) {
  return Node::list(list.kind(), copy_each(list.children(), substitute), list);
}

Nodes copy_each(const std::vector<Term>& terms, const Substitution& substitute) {
  Nodes copies;
  copies.reserve(terms.size());
  for (const Term term : terms) copies.push_back(copy(term, substitute));
  return copies;
}

Nodes copy_each(Terms terms, const Substitution& substitute) {
  return copy_each(std::vector(terms.begin(), terms.end()), substitute);
}

Node renamed(Term atom, std::string name) { return Node::atom(atom.kind(), std::move(name), atom); }

Node inserted(const Node& list, std::size_t index, const Nodes& more) {
  Nodes children = list.children();
  if (list.is_atom() || index > children.size()) throw Fault("a built term has no such place");
  children.insert(children.begin() + static_cast<std::ptrdiff_t>(index), more.begin(), more.end());
  return Node::list(list.kind(), std::move(children), list.origin());
}

Node integer(const Integer& number) { return Node::atom(Kind::Integer, number.str()); }
Node boolean(bool truth) { return keyword_atom(truth ? Kind::True : Kind::False); }
Node variable(std::string_view name) { return Node::atom(Kind::Variable, std::string(name)); }
Node unary(Kind kind, Node operand) { return form(kind, {std::move(operand)}); }

Node binary(Kind kind, Node left, Node right) {
  return form(kind, {std::move(left), std::move(right)});
}

Node length(Node sequence) { return unary(Kind::Len, std::move(sequence)); }

Node plus(const Node& term, const Integer& amount) {
  if (term.kind() == Kind::Integer) return integer(*Integer::parse(term.spelling()) + amount);
  if (amount.sign() == 0) return term;
  return amount.sign() > 0 ? binary(Kind::Add, term, integer(amount))
                           : binary(Kind::Subtract, term, integer(-amount));
}

Node apply(std::string_view callee, Nodes arguments) {
  return Node::list(Kind::Apply, prepended(name_atom(callee), std::move(arguments)));
}

Node is(std::string_view constructor, Node subject) {
  return binary(Kind::Is, name_atom(constructor), std::move(subject));
}

Node field(Node subject, std::string_view name) {
  return binary(Kind::Field, std::move(subject), name_atom(name));
}

Node literal(const Module& module, Type type, const Value& value) {
  Nodes parts;
  for (const Value& part : value.parts()) {
    parts.push_back(literal(module, part_type(module, type, value, parts.size()), part));
  }
  switch (type.kind()) {
    case TypeKind::Bool:
      return boolean(value.as_bool());
    case TypeKind::I64:
    case TypeKind::Sized:
    case TypeKind::Int:
      return integer(value.as_integer());
    case TypeKind::Vec:
    case TypeKind::Slice:
    case TypeKind::Seq:
      return form(Kind::SeqLit, std::move(parts));
    case TypeKind::Multiset:
      return unary(Kind::Multiset, form(Kind::SeqLit, std::move(parts)));
    case TypeKind::Iset:
      return form(Kind::IsetLit, std::move(parts));
    case TypeKind::Map:
      for (Node& pair : parts) {
        pair = Node::list(Kind::MapEntry, {pair.children().begin() + 1, pair.children().end()});
      }
      return form(Kind::MapLit, std::move(parts));
    case TypeKind::Tuple:
      return form(Kind::Tuple, std::move(parts));
    case TypeKind::Data:
      return build::apply(
          std::string(module.item_of(type.data()).qualifier()).append(value.constructor()),
          std::move(parts));
    case TypeKind::Parameter:
    case TypeKind::Open:
    case TypeKind::Invalid:
      break;
  }
  throw Fault("no value has the type " + print(type));
}

Node type(Type type) {
  Nodes arguments;
  for (const Type argument : type.arguments()) arguments.push_back(build::type(argument));
  switch (type.kind()) {
    case TypeKind::Bool:
      return keyword_atom(Kind::BoolType);
    case TypeKind::I64:
      return keyword_atom(Kind::I64Type);
    case TypeKind::Sized:
      return Node::atom(Kind::NamedType, std::string(type.format().name()));
    case TypeKind::Int:
      return keyword_atom(Kind::IntType);
    case TypeKind::Vec:
      return form(Kind::VecType, std::move(arguments));
    case TypeKind::Slice:
      return unary(Kind::RefType, form(Kind::SliceType, std::move(arguments)));
    case TypeKind::Seq:
      return form(Kind::SeqType, std::move(arguments));
    case TypeKind::Multiset:
      return form(Kind::MultisetType, std::move(arguments));
    case TypeKind::Iset:
      return form(Kind::IsetType, std::move(arguments));
    case TypeKind::Map:
      return form(Kind::MapType, std::move(arguments));
    case TypeKind::Tuple:
      return form(Kind::TupleType, std::move(arguments));
    case TypeKind::Data:
      if (arguments.empty())
        return Node::atom(Kind::NamedType, std::string(type.data().written_name));
      return Node::list(Kind::AppliedType,
                        prepended(name_atom(type.data().written_name), std::move(arguments)));
    case TypeKind::Parameter:
      return Node::atom(Kind::NamedType,
                        std::string(type.data().parameters[type.parameter_index()]));
    case TypeKind::Open:
    case TypeKind::Invalid:
      break;
  }
  throw Fault("a program can't write the type " + print(type));
}

Node owned_type(Type type) {
  if (type.kind() != TypeKind::Slice) return build::type(type);
  return unary(Kind::VecType, build::type(type.element()));
}

Node binding(std::string_view name, Node type) {
  return Node::list(Kind::Binding, {name_atom(name), std::move(type)});
}

Node block(Nodes statements) { return form(Kind::Block, std::move(statements)); }

Node branch(Node condition, Node then, Node otherwise) {
  return form(Kind::IfStmt, {std::move(condition), std::move(then), std::move(otherwise)});
}

Node panic(std::string_view message) {
  return unary(Kind::Panic, Node::atom(Kind::String, string_literal(message)));
}

Node call(std::string_view callee, Nodes arguments, Nodes results) {
  Node called = form(Kind::Call, prepended(name_atom(callee), std::move(arguments)));
  if (results.empty()) return called;
  return binary(Kind::LetCall, Node::list(Kind::List, std::move(results)), std::move(called));
}

Node spec(std::string_view name, Contract contract, Nodes results, Effects effects) {
  Nodes parts{name_atom(name), form(Kind::Params, std::move(contract.parameters)),
              form(Kind::Returns, std::move(results))};
  add_clauses(contract, parts);
  Nodes words;
  if (effects.alloc) words.push_back(word_atom("alloc"));
  if (effects.panic) words.push_back(word_atom("panic"));
  if (effects.io) words.push_back(word_atom("io"));
  if (effects.diverge) words.push_back(word_atom("diverge"));
  parts.push_back(form(Kind::Effects, std::move(words)));
  return form(Kind::Spec, std::move(parts));
}

Node def(std::string_view name, Nodes statements) {
  return form(Kind::Def, {name_atom(name), form(Kind::Body, std::move(statements))});
}

Node lemma(std::string_view name, Contract contract, Nodes statements) {
  Nodes parts{name_atom(name), form(Kind::Params, std::move(contract.parameters))};
  add_clauses(contract, parts);
  parts.push_back(form(Kind::Body, std::move(statements)));
  return form(Kind::Lemma, std::move(parts));
}

Node ghost_fn(std::string_view name, Nodes parameters, Node result, Node body) {
  return form(Kind::GhostFn, {name_atom(name), Node::list(Kind::List, std::move(parameters)),
                              std::move(result), unary(Kind::Body, std::move(body))});
}

Node module(std::string_view name, Node header, Nodes items) {
  items.insert(items.begin(), {name_atom(name), std::move(header)});
  return form(Kind::Module, std::move(items));
}

}  // namespace b17::build
