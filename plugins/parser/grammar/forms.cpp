// The table of forms. One that ends in `One` belongs to B17-1 only.
#include <initializer_list>
#include <vector>

#include "grammar/grammar.hpp"

namespace b17::parser {
namespace {

Slot maybe(Sort sort) { return {sort, true, false}; }
Slot any(Sort sort) { return {sort, true, true}; }
Slot some(Sort sort) { return {sort, false, true}; }

std::vector<Form> item_forms() {
  using enum Sort;
  using enum Subset;
  // clang-format off
  return {
      {Module, Kind::Module,  "module",   {Name, Header, any(Item)}},
      {Item,   Kind::Spec,    "spec",     {Name, Params, Returns, maybe(Requires), maybe(Ensures),
                                           Effects}},
      {Item,   Kind::Def,     "def",      {Name, maybe(Decreases), StatementBody}},
      {Item,   Kind::GhostFn, "ghost-fn", {Name, AnyBindings, Type, any(OneRequires),
                                           maybe(Decreases), ExpressionBody}},
      {Item,   Kind::Lemma,   "lemma",    {Name, Params, maybe(Requires), maybe(Ensures),
                                           maybe(Decreases), StatementBody}},
      {Item,   Kind::Data,    "data",     {Name, AnyNames, some(Constructor)}, One},
  };
  // clang-format on
}

std::vector<Form> piece_forms() {
  using enum Sort;
  using enum Subset;
  return {
      {Header, Kind::Header, "header", {Purpose, Invariants, Failures}},
      {Purpose, Kind::HeaderField, "purpose", {String}},
      {Invariants, Kind::HeaderField, "invariants", {String}},
      {Failures, Kind::HeaderField, "failures", {String}},
      {Params, Kind::Params, "params", {any(Binding)}},
      {Returns, Kind::Returns, "returns", {any(Binding)}},
      {Requires, Kind::Requires, "requires", {some(Expression)}},
      {OneRequires, Kind::Requires, "requires", {Expression}},
      {Ensures, Kind::Ensures, "ensures", {some(Expression)}},
      {Effects, Kind::Effects, "effects", {any(Effect)}},
      {Decreases, Kind::Decreases, "decreases", {Expression}},
      {Invariant, Kind::Invariant, "invariant", {Expression}},
      {StatementBody, Kind::Body, "body", {any(Statement)}},
      {ExpressionBody, Kind::Body, "body", {Expression}},
      {Binding, Kind::Binding, "", {Name, Type}},
      {AnyBindings, Kind::List, "", {any(Binding)}},
      {SomeBindings, Kind::List, "", {some(Binding)}},
      {OneBinding, Kind::List, "", {Binding}},
      {AnyNames, Kind::List, "", {any(Name)}},
      {OneName, Kind::List, "", {Name}},
      {Call, Kind::Call, "call", {Name, any(Expression)}},
      {Fn, Kind::Fn, "fn", {OneName, Expression}},
      {Constructor, Kind::Constructor, "", {Name, any(Binding)}, One},
      {MapEntry, Kind::MapEntry, "", {Expression, Expression}, One},
      {StatementCase, Kind::Case, "case", {Pattern, Statement}, One},
      {ExpressionCase, Kind::Case, "case", {Pattern, Expression}, One},
      {Pattern, Kind::Pattern, "", {Name, any(Name)}, One},
      {Pattern, Kind::TuplePattern, "tuple", {Name, some(Name)}, One},
      {Place, Kind::Idx, "idx", {Place, Expression}, One},
      {Place, Kind::Get, "get", {Place, Integer}, One},
      {Place, Kind::Field, "field", {Place, Name}, One},
      {Initializer, Kind::Replace, "replace", {Place, Expression}, One},
  };
}

std::vector<Form> type_forms() {
  using enum Sort;
  using enum Subset;
  return {
      {Type, Kind::VecType, "vec", {Type}},
      {Type, Kind::RefType, "ref", {Slice}},
      {Slice, Kind::SliceType, "slice", {Type}},
      {Type, Kind::SeqType, "seq", {Type}},
      {Type, Kind::MultisetType, "multiset", {Type}},
      {Type, Kind::IsetType, "iset", {Type}, One},
      {Type, Kind::MapType, "map", {Type, Type}, One},
      {Type, Kind::TupleType, "tuple", {Type, some(Type)}, One},
      {Type, Kind::AppliedType, "", {Name, some(Type)}, One},
  };
}

std::vector<Form> statement_forms() {
  using enum Sort;
  using enum Subset;
  return {
      {Statement, Kind::Let, "let", {Name, Type, Initializer}},
      {Statement, Kind::LetCall, "let", {SomeBindings, Call}},
      {Statement, Kind::LetMut, "let-mut", {Name, Type, Initializer}},
      {Statement, Kind::LetMutCall, "let-mut", {SomeBindings, Call}},
      {Statement, Kind::Call, "call", {Name, any(Expression)}},
      {Statement, Kind::Set, "set", {Variable, Expression}},
      {Statement, Kind::SetIdx, "set-idx", {Place, Expression, Expression}},
      {Statement, Kind::Push, "push", {Place, Expression}},
      {Statement, Kind::IfStmt, "if", {Expression, Statement, Statement}},
      {Statement, Kind::Block, "block", {any(Statement)}},
      {Statement, Kind::While, "while", {Expression, any(Invariant), Decreases, any(Statement)}},
      {Statement, Kind::MatchStmt, "match", {Expression, some(StatementCase)}, One},
      {Statement, Kind::Return, "return", {any(Expression)}},
      {Statement, Kind::Panic, "panic", {String}},
      {Statement, Kind::Print, "print", {Expression}},
      {Statement, Kind::Assert, "assert", {Expression}},
      {Statement, Kind::GhostLet, "ghost-let", {Name, Type, Expression}},
      {Statement, Kind::GhostLetMut, "ghost-let-mut", {Name, Type, Expression}},
      {Statement, Kind::GhostSet, "ghost-set", {Variable, Expression}},
      {Statement, Kind::ForallStmt, "forall", {SomeBindings, Call}, One},
      {Statement, Kind::Obtain, "obtain", {SomeBindings, Expression}, One},
  };
}

std::vector<Form> expression_forms() {
  using enum Sort;
  using enum Subset;
  constexpr Sort kE = Expression;
  return {
      {kE, Kind::Add, "+", {kE, kE}},
      {kE, Kind::Subtract, "-", {kE, kE}},
      {kE, Kind::Multiply, "*", {kE, kE}},
      {kE, Kind::Divide, "/", {kE, kE}},
      {kE, Kind::Remainder, "%", {kE, kE}},
      {kE, Kind::Equal, "==", {kE, kE}},
      {kE, Kind::NotEqual, "!=", {kE, kE}},
      {kE, Kind::Less, "<", {kE, kE}},
      {kE, Kind::LessEqual, "<=", {kE, kE}},
      {kE, Kind::Greater, ">", {kE, kE}},
      {kE, Kind::GreaterEqual, ">=", {kE, kE}},
      {kE, Kind::And, "and", {kE, kE}},
      {kE, Kind::Or, "or", {kE, kE}},
      {kE, Kind::Implies, "=>", {kE, kE}},
      {kE, Kind::Not, "not", {kE}},
      {kE, Kind::Neg, "neg", {kE}},
      {kE, Kind::If, "if", {kE, kE, kE}},
      {kE, Kind::Len, "len", {kE}},
      {kE, Kind::Idx, "idx", {kE, kE}},
      {kE, Kind::VecNew, "vec-new", {}},
      {kE, Kind::SeqBuild, "seq-build", {kE, Fn}},
      {kE, Kind::Apply, "", {Name, any(kE)}},
      {kE, Kind::Match, "match", {kE, some(ExpressionCase)}, One},
      {kE, Kind::Is, "is", {Name, kE}, One},
      {kE, Kind::Field, "field", {kE, Name}, One},
      {kE, Kind::Tuple, "tuple", {kE, some(kE)}, One},
      {kE, Kind::Get, "get", {kE, Integer}, One},
      {kE, Kind::Borrow, "borrow", {Variable}},
      {kE, Kind::Forall, "forall", {SomeBindings, kE}},
      {kE, Kind::Exists, "exists", {SomeBindings, kE}},
      {kE, Kind::SeqLit, "seq-lit", {any(kE)}},
      {kE, Kind::Take, "take", {kE, kE}},
      {kE, Kind::Drop, "drop", {kE, kE}},
      {kE, Kind::Concat, "concat", {kE, kE}},
      {kE, Kind::Last, "last", {kE}},
      {kE, Kind::Contains, "contains", {kE, kE}},
      {kE, Kind::Multiset, "multiset", {kE}},
      {kE, Kind::Msum, "msum", {kE, kE}},
      {kE, Kind::Occurrences, "occurrences", {kE, kE}},
      {kE, Kind::Rank, "rank", {kE}, One},
      {kE, Kind::IsetLit, "iset-lit", {any(kE)}, One},
      {kE, Kind::IsetOf, "iset-of", {OneBinding, kE}, One},
      {kE, Kind::MapLit, "map-lit", {any(MapEntry)}, One},
      {kE, Kind::Union, "union", {kE, kE}, One},
      {kE, Kind::Diff, "diff", {kE, kE}, One},
      {kE, Kind::Inter, "inter", {kE, kE}, One},
      {kE, Kind::Update, "update", {kE, kE, kE}, One},
      {kE, Kind::Lookup, "lookup", {kE, kE}, One},
  };
}

}  // namespace

const std::vector<Form>& all_forms() {
  static const std::vector<Form> kForms = [] {
    std::vector<Form> forms;
    for (const auto& group :
         {item_forms(), piece_forms(), type_forms(), statement_forms(), expression_forms()}) {
      forms.insert(forms.end(), group.begin(), group.end());
    }
    return forms;
  }();
  return kForms;
}

}  // namespace b17::parser
