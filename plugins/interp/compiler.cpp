#include "compiler.hpp"

#include <algorithm>

#include "b17/errors.hpp"
#include "constructs/operators.hpp"

namespace b17::interp {

void Compiler::forget_constants() {
  for (auto& [item, value] : constants_) value = {};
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

bool Compiler::application_could_fault(const Item& callee) {
  if (callee.kind == Kind::Data) return false;
  if (callee.kind == Kind::Spec || !callee.postconditions.empty()) return true;
  if (callee.recursive || !callee.preconditions.empty() || unfolding_ > kMaxDepth) return true;
  if (callee.is_extern) return false;
  if (const auto known = faulting_.find(&callee); known != faulting_.end()) return known->second;
  return faulting_[&callee] = could_fault(callee.body);
}

// Whether the operation itself might fault, whatever its operands do.
bool Compiler::form_could_fault(Term expression) {
  const Kind kind = expression.kind();
  if (is_expression(kind) && may_leave_its_type(module_.meaning(expression))) return true;
  if (describe(kind).checks.empty()) return false;
  // Ghost integers don't overflow.
  if (is_one_of(kind, Kind::Add, Kind::Subtract, Kind::Multiply, Kind::Neg)) return false;
  if (divides(kind)) {
    const Term divisor = view::Binary(expression).right;
    return divisor.kind() != Kind::Integer || divisor.text() == "0";
  }
  if (kind == Kind::Field) return module_.meaning(expression).item->data.constructors.size() > 1;
  if (kind == Kind::Apply) return application_could_fault(*module_.meaning(expression).item);
  return true;
}

bool Compiler::could_fault(Term expression) {
  if (form_could_fault(expression)) return true;
  ++unfolding_;
  const bool faults =
      std::ranges::any_of(expression.children(), [&](Term part) { return could_fault(part); });
  --unfolding_;
  return faults;
}

namespace {

Cell literal_value(const Routine& routine, Term term) {
  const Kind kind = term.kind();
  if (kind == Kind::Integer) return Cell::integer(*Integer::parse(term.text()));
  if (kind == Kind::True || kind == Kind::False) return Cell::boolean(kind == Kind::True);
  const IntegerFormat format = routine.meaning(term).type.format();
  return Cell::integer(kind == Kind::MinOf ? format.min() : format.max());
}

ExprPtr compile_node(Routine& routine, Term term, Use use) {
  // clang-format off
  switch (as_expression(term.kind())) {
    using enum ExpressionKind;
    case Integer: case True: case False: case MinOf: case MaxOf:
      return compile_literal(term, literal_value(routine, term));
    case Variable:
      return compile_variable(routine, term);
    case Borrow:
      return compile_borrow(routine, term, use);
    case Old:
      return compile(routine, view::Unary(term).operand, use);
    case Text:
      return compile_text(term);
    case WrapAdd: case WrapSubtract: case WrapMultiply: case BitAnd: case BitOr: case BitXor:
    case BitNot: case ShiftLeft: case ShiftRight: case RotateLeft: case RotateRight: case Cast:
    case WrapCast:
      return compile_sized(routine, term, use);
    case Add: case Subtract: case Multiply: case Divide: case Remainder: case Equal: case NotEqual:
    case Less: case LessEqual: case Greater: case GreaterEqual: case And: case Or: case Implies:
    case Iff: case Not: case Neg:
      return use == Use::Ghost ? compile_ghost_scalar(routine, term)
                               : compile_scalar(routine, term);
    case Len: case Idx: case Get: case Field: case Is:
      return compile_read(routine, term, use);
    case If:
      return compile_if(routine, term, use);
    case Match:
      return compile_match(routine, term, use);
    case Slice: case Repeat: case In: case Clone: case Hash:
      return compile_whole(routine, term, use);
    case SeqBuild: case SeqOver:
      return compile_seq_build(routine, term, use);
    case VecNew: case VecLit: case SeqLit:
      return compile_construction(routine, term, use, Tag::Sequence);
    case Tuple:
      return compile_construction(routine, term, use, Tag::Tuple);
    case Apply:
      return compile_application(routine, term, use);
    case Steps: case Size: case BitLength:
      return compile_count(routine, term);
    case Try:
      return compile_try(routine, term);
    case Pop:
      return compile_pop(routine, term);
    case Replace:
      return compile_replace(routine, term);
    case Forall: case Exists:
      return compile_quantifier(routine, term);
    case IsetOf:
      return compile_comprehension(routine, term);
    case Take: case Drop: case Concat: case Last: case Contains: case Multiset: case Msum:
    case Occurrences: case Rank: case IsetLit: case MapLit: case Union: case Diff: case Inter:
    case Update: case SeqUpdate: case Lookup:
      return compile_collection(routine, term);
    case Lend:  // its call compiles it
      break;
  }
  // clang-format on
  fail_on_kind(term.kind(), "an expression");
}

}  // namespace

ExprPtr compile(Routine& routine, Term expression, Use use) {
  const std::optional<std::uint32_t> kept = routine.entry_slot(expression);
  ExprPtr node = kept ? compile_slot(expression, *kept) : compile_node(routine, expression, use);
  const Meaning& meaning = routine.meaning(expression);
  if (use == Use::Ghost) {
    if (!may_leave_its_type(meaning)) return node;
    return compile_conversion(routine, expression, std::move(node));
  }
  if (meaning.takes && is_one_of(expression.kind(), Kind::Text, Kind::Apply)) {
    return compile_owned_copy(expression, std::move(node));
  }
  if (const Type type = meaning.type;
      expression.kind() != Kind::Borrow && type && type.is_scalar()) {
    node->set_scalar(is_scalar(type) ? scalar_tag(type) : Tag::Unknown,
                     routine.compiler().fast_paths().find(expression));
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
