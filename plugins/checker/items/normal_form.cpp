// Stored hashes depend on every byte that this writes, so a change needs a new prefix for them.
#include "items/normal_form.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "b17/views.hpp"
#include "names/namespaces.hpp"

namespace b17::checker {
namespace {

bool is_literal(Term term, std::string_view digits) {
  return term.kind() == Kind::Integer && term.text() == digits;
}

// Whether a spec would be a function, but that it varies. Callers' proofs rest on the difference.
bool only_varies(const Item& item) {
  return item.varies && !item.effects.panic && !item.effects.io && !item.effects.diverge &&
         std::ranges::count(item.parameters, Holding::Lent, &Variable::holding) == 0;
}

}  // namespace

std::string NormalForms::spec(const Item& item) {
  start(item);
  word(item.kind == Kind::GhostFn ? item.declaration.head().text() : keyword(item.kind));
  word(item.short_name);
  add_marks(item);
  if (item.kind == Kind::Data) {
    add_constructors(item);
    return std::move(text_);
  }
  open("params");
  for (const Variable* parameter : item.parameters) add_declared(*parameter);
  close();
  open("returns");
  if (item.kind == Kind::GhostFn) {
    add_type(item.result_type);
  } else {
    for (const Variable* result : item.results) add_declared(*result);
  }
  close();
  add_clause("requires", item.preconditions);
  add_clause("ensures", item.postconditions);
  if (item.panic_condition) add_clause("panics", {item.panic_condition});
  // A contract means the same whatever the functions of std that it applies may cost. So their
  // bounds can be added or improved without moving any signed hash.
  if (item.cost && !item.is_std()) add_clause("cost", {item.cost});
  if (item.effects.alloc) word("alloc");
  if (item.effects.panic) word("panic");
  if (item.effects.io) word("io");
  if (item.effects.diverge) word("diverge");
  if (only_varies(item)) word("varies");
  if (item.kind == Kind::GhostFn) {
    if (const Term measure = item.declaration.find(Kind::Decreases)) add(measure);
    if (item.body) add(item.body);
  }
  return std::move(text_);
}

std::string NormalForms::impl(const Item& item) {
  start(item);
  add_clause("ensures", item.promises);
  const Term holder = item.def ? item.def : item.declaration;
  if (const Term measure = holder.find(Kind::Decreases)) add(measure);
  add(item.body);
  return std::move(text_);
}

// Variables are numbered as they first appear, after the parameters and the results.
void NormalForms::start(const Item& item) {
  item_ = &item;
  text_.clear();
  types_.clear();
  variables_.clear();
  for (const Variable* parameter : item.parameters)
    variables_.emplace(parameter, variables_.size());
  for (const Variable* result : item.results) variables_.emplace(result, variables_.size());
  // A function has a variable for its result only if it is named. The number is kept either way.
  if (item.kind == Kind::GhostFn && item.results.empty()) variables_.emplace(nullptr, 0);
}

void NormalForms::open(std::string_view head) {
  text_ += '(';
  text_ += head;
}

void NormalForms::word(std::string_view text) {
  text_ += ' ';
  text_ += text;
}

void NormalForms::add_marks(const Item& item) {
  if (!item.is_public) word("private");
  if (item.is_opaque) word("opaque");
  if (item.is_extern) word("extern");
  for (std::size_t index = 0; index < item.data.parameters.size(); ++index) {
    const Bounds bounds = index < item.data.bounds.size() ? item.data.bounds[index] : Bounds{};
    open("generic");
    if (bounds.contains(Bound::Copy)) word("Copy");
    if (bounds.contains(Bound::Copy) || bounds.contains(Bound::Clone)) word("Clone");
    if (bounds.contains(Bound::Ord) || bounds.contains(Bound::Eq)) word("Eq");
    if (bounds.contains(Bound::Ord)) word("Ord");
    if (bounds.contains(Bound::Hash)) word("Hash");
    close();
  }
}

void NormalForms::add_constructors(const Item& item) {
  for (const DataConstructor& constructor : item.data.constructors) {
    open("constructor");
    word(constructor.name);
    for (const DataField& field : constructor.fields) {
      word(field.name);
      add_type(field.type);
    }
    close();
  }
}

void NormalForms::add_clause(std::string_view head, const std::vector<Term>& terms) {
  if (!terms.empty()) add_form(head, terms);
}

void NormalForms::add_item(const Item& item) {
  const auto key = keys_.find(&item);
  word(key != keys_.end() ? key->second
                          : fmt::format("{}:{}", keyword(item.kind), item.short_name));
  // Two modules may each have an item with this key, and those are two items.
  if (item.module.empty() || &item.declaration.tree() == &item_->declaration.tree()) return;
  const std::string& package = item.declaration.tree().source()->package;
  const bool is_sibling =
      package != kStdPackage && package == item_->declaration.tree().source()->package;
  word(fmt::format("in:{}", is_sibling ? QualifiedName(item.module).name : item.module));
}

void NormalForms::add_variable(const Variable& variable) {
  word(fmt::format("${}", variables_.emplace(&variable, variables_.size()).first->second));
}

// A variable's type counts whether it was written or inferred.
void NormalForms::add_declared(const Variable& variable) {
  open("variable");
  add_variable(variable);
  if (variable.is_mutable) word("mut");
  if (variable.holding == Holding::Borrowed) word("&");
  if (variable.holding == Holding::Lent) word("&mut");
  add_type(variable.type);
  close();
}

// Types share their parts, so one that comes again is only a number.
void NormalForms::add_type(Type type) {
  const auto [known, is_new] = types_.emplace(type, types_.size());
  if (!is_new) return word(fmt::format("#{}", known->second));
  open("type");
  switch (type.kind()) {
    case TypeKind::I64:
    case TypeKind::Sized:
      word(type.format().name());
      break;
    case TypeKind::Parameter:
      word(fmt::format("${}", type.parameter_index()));
      break;
    case TypeKind::Data:
      add_item(module_.item_of(type.data()));
      break;
    case TypeKind::Bool:
      word("bool");
      break;
    case TypeKind::Int:
      word("int");
      break;
    case TypeKind::Vec:
      word("vec");
      break;
    case TypeKind::Slice:
      word("slice");
      break;
    case TypeKind::Seq:
      word("seq");
      break;
    case TypeKind::Multiset:
      word("multiset");
      break;
    case TypeKind::Iset:
      word("iset");
      break;
    case TypeKind::Map:
      word("map");
      break;
    case TypeKind::Tuple:
      word("tuple");
      break;
    case TypeKind::Open:
    case TypeKind::Invalid:
      word("unknown");
      break;
  }
  for (const Type argument : type.arguments()) add_type(argument);
  close();
}

void NormalForms::add(Term term) {
  const Kind kind = term.kind();
  if (is_type(kind)) return add_type(module_.type_of(term));
  if (term.is_atom()) return add_atom(term);
  if (kind == Kind::Block) {
    for (const Term statement : term.operands()) add(statement);
  } else if (kind == Kind::Binding) {
    add(view::Binding(term).name);
  } else if (is_one_of(kind, Kind::Let, Kind::LetMut, Kind::GhostLet, Kind::GhostLetMut,
                       Kind::Unpack, Kind::GhostUnpack, Kind::LetCall, Kind::LetMutCall)) {
    add_let(term);
  } else if (is_one_of(kind, Kind::Call, Kind::Apply)) {
    add_call(term);
  } else if (kind == Kind::Do && term[1].kind() == Kind::Apply) {
    add_call(term[1]);
  } else if (kind == Kind::Borrow) {
    add(term[1]);
  } else if (is_one_of(kind, Kind::IfStmt, Kind::GhostIf)) {
    const view::If branch(term);
    open(keyword(kind));
    add(branch.condition);
    add_group(branch.then);
    add_group(branch.otherwise);
    close();
  } else if (is_one_of(kind, Kind::And, Kind::Or)) {
    open(keyword(kind));
    add_operands(term, kind);
    close();
  } else if (kind == Kind::Implies) {
    add_implication(term);
  } else if (is_one_of(kind, Kind::VecNew, Kind::VecLit)) {
    add_form(keyword(Kind::SeqLit), {term.operands().begin(), term.operands().end()});
  } else if (kind == Kind::Contains) {
    add_form(keyword(Kind::In), {term[2], term[1]});
  } else if (kind == Kind::Slice &&
             (term[2].kind() == Kind::Wildcard) != (term[3].kind() == Kind::Wildcard)) {
    const view::Slice slice(term);
    add_form(keyword(slice.to ? Kind::Take : Kind::Drop),
             {slice.subject, slice.to ? slice.to : slice.from});
  } else if (kind == Kind::SeqOver && term[1].kind() == Kind::Range &&
             is_literal(term[1][1], "0")) {
    add_form(keyword(Kind::SeqBuild), {term[1][2], term[2]});
  } else if (kind == Kind::Return && term.size() == 2 && term[1].kind() == Kind::Tuple) {
    add_form(keyword(kind), {term[1].operands().begin(), term[1].operands().end()});
  } else {
    add_children(term);
  }
}

void NormalForms::add_atom(Term atom) {
  const Meaning& meaning = module_.meaning(atom);
  if (meaning.variable != nullptr) {
    return atom.kind() == Kind::Name ? add_declared(*meaning.variable)
                                     : add_variable(*meaning.variable);
  }
  word(atom.kind() == Kind::Name ? QualifiedName(atom.text()).name : atom.text());
  if (meaning.item != nullptr) add_item(*meaning.item);
  // The types of the literals settle the width of every operation.
  if (meaning.type && meaning.type.kind() == TypeKind::Sized) add_type(meaning.type);
}

void NormalForms::add_form(std::string_view head, const std::vector<Term>& parts) {
  open(head);
  for (const Term part : parts) add(part);
  close();
}

void NormalForms::add_children(Term term) {
  const std::string_view head = keyword(term.kind());
  open(head);
  if (const Item* item = module_.meaning(term).item) add_item(*item);
  for (const Term child : term.children(head.empty() ? 0 : 1)) add(child);
  close();
}

void NormalForms::add_operands(Term term, Kind associative) {
  if (term.kind() != associative) return add(term);
  for (const Term operand : term.operands()) add_operands(operand, associative);
}

// `a ==> b ==> c` is `a && b ==> c`, which is how a binder's range joins a written guard.
void NormalForms::add_implication(Term term) {
  open(keyword(Kind::Implies));
  for (; term.kind() == Kind::Implies; term = term[2]) add_operands(term[1], Kind::And);
  add(term);
  close();
}

void NormalForms::add_call(Term call) {
  const view::Call parts(call);
  const Meaning& meaning = module_.meaning(call);
  open("apply");
  word(QualifiedName(parts.callee.text()).name);
  if (meaning.item != nullptr) add_item(*meaning.item);
  if (meaning.type_arguments && meaning.item != nullptr && meaning.item->is_generic()) {
    add_type(meaning.type_arguments);
  }
  for (const Term argument : parts.arguments) add(argument);
  close();
}

void NormalForms::add_let(Term let) {
  open(is_ghost(let.kind()) ? "ghost-let" : "let");
  if (is_one_of(let.kind(), Kind::LetCall, Kind::LetMutCall)) {
    const view::LetCall parts(let);
    const Terms bindings = parts.bindings.children();
    if (bindings.size() == 1) {
      add(bindings[0]);
    } else {
      add_form(keyword(Kind::TuplePattern), {bindings.begin(), bindings.end()});
    }
    add(parts.call);
  } else {
    add(let[1]);
    add(let[3]);
  }
  close();
}

void NormalForms::add_group(Term statement) { add_form(keyword(Kind::Block), {statement}); }

}  // namespace b17::checker
