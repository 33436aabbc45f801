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
  switch (as_expression(term.kind())) {
    case ExpressionKind::Integer:
    case ExpressionKind::True:
    case ExpressionKind::False:
    case ExpressionKind::MinOf:
    case ExpressionKind::MaxOf:
      return compile_literal(term, literal_value(routine, term));
    case ExpressionKind::Variable:
      return compile_variable(routine, term);
    case ExpressionKind::Borrow:
      return compile_borrow(routine, term, use);
    case ExpressionKind::Old:
      return compile(routine, view::Unary(term).operand, use);
    case ExpressionKind::Text:
      return compile_text(term);
    case ExpressionKind::WrapAdd:
    case ExpressionKind::WrapSubtract:
    case ExpressionKind::WrapMultiply:
    case ExpressionKind::BitAnd:
    case ExpressionKind::BitOr:
    case ExpressionKind::BitXor:
    case ExpressionKind::BitNot:
    case ExpressionKind::ShiftLeft:
    case ExpressionKind::ShiftRight:
    case ExpressionKind::RotateLeft:
    case ExpressionKind::RotateRight:
    case ExpressionKind::Cast:
    case ExpressionKind::WrapCast:
      return compile_sized(routine, term, use);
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
    case ExpressionKind::Iff:
    case ExpressionKind::Not:
    case ExpressionKind::Neg:
      return use == Use::Ghost ? compile_ghost_scalar(routine, term)
                               : compile_scalar(routine, term);
    case ExpressionKind::Len:
    case ExpressionKind::Idx:
    case ExpressionKind::Get:
    case ExpressionKind::Field:
    case ExpressionKind::Is:
      return compile_read(routine, term, use);
    case ExpressionKind::If:
      return compile_if(routine, term, use);
    case ExpressionKind::Match:
      return compile_match(routine, term, use);
    case ExpressionKind::Slice:
    case ExpressionKind::Repeat:
    case ExpressionKind::In:
    case ExpressionKind::Clone:
    case ExpressionKind::Hash:
      return compile_whole(routine, term, use);
    case ExpressionKind::SeqBuild:
    case ExpressionKind::SeqOver:
      return compile_seq_build(routine, term, use);
    case ExpressionKind::VecNew:
    case ExpressionKind::VecLit:
    case ExpressionKind::SeqLit:
      return compile_construction(routine, term, use, Tag::Sequence);
    case ExpressionKind::Tuple:
      return compile_construction(routine, term, use, Tag::Tuple);
    case ExpressionKind::Apply:
      return compile_application(routine, term, use);
    case ExpressionKind::Steps:
    case ExpressionKind::Size:
    case ExpressionKind::BitLength:
      return compile_count(routine, term);
    case ExpressionKind::Try:
      return compile_try(routine, term);
    case ExpressionKind::Pop:
      return compile_pop(routine, term);
    case ExpressionKind::Replace:
      return compile_replace(routine, term);
    case ExpressionKind::Forall:
    case ExpressionKind::Exists:
      return compile_quantifier(routine, term);
    case ExpressionKind::IsetOf:
      return compile_comprehension(routine, term);
    case ExpressionKind::Take:
    case ExpressionKind::Drop:
    case ExpressionKind::Concat:
    case ExpressionKind::Last:
    case ExpressionKind::Contains:
    case ExpressionKind::Multiset:
    case ExpressionKind::Msum:
    case ExpressionKind::Occurrences:
    case ExpressionKind::Rank:
    case ExpressionKind::IsetLit:
    case ExpressionKind::MapLit:
    case ExpressionKind::Union:
    case ExpressionKind::Diff:
    case ExpressionKind::Inter:
    case ExpressionKind::Update:
    case ExpressionKind::SeqUpdate:
    case ExpressionKind::Lookup:
      return compile_collection(routine, term);
    case ExpressionKind::Lend:  // its call compiles it
      break;
  }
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
