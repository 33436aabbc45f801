// Where each kind may stand, and what it holds. Its keyword and its feature are in b17/kinds.def.
#include <initializer_list>
#include <vector>

#include "grammar/grammar.hpp"

namespace b17::parser {
namespace {

std::vector<Form> item_forms() {
  using enum Sort;
  return {
      {Module, Kind::Module, {Name, Header, any(Item)}},
      {Item, Kind::Spec, {Name, Params, Returns, maybe(Requires), maybe(Ensures), Effects}},
      {Item, Kind::Def, {Name, maybe(Decreases), StatementBody}},
      {Item,
       Kind::GhostFn,
       {Name, AnyBindings, Type, any(OneRequires), maybe(Decreases), ExpressionBody}},
      {Item,
       Kind::Lemma,
       {Name, Params, maybe(Requires), maybe(Ensures), maybe(Decreases), StatementBody}},
      {Item, Kind::Data, {Name, AnyNames, some(Constructor)}},
  };
}

std::vector<Form> piece_forms() {
  using enum Sort;
  return {
      {Header, Kind::Header, {Purpose, Invariants, Failures}},
      {Purpose, Kind::HeaderField, {String}, "purpose"},
      {Invariants, Kind::HeaderField, {String}, "invariants"},
      {Failures, Kind::HeaderField, {String}, "failures"},
      {Params, Kind::Params, {any(Binding)}},
      {Returns, Kind::Returns, {any(Binding)}},
      {Requires, Kind::Requires, {some(Expression)}},
      {OneRequires, Kind::Requires, {Expression}},
      {Ensures, Kind::Ensures, {some(Expression)}},
      {Effects, Kind::Effects, {any(Effect)}},
      {Decreases, Kind::Decreases, {Expression}},
      {Invariant, Kind::Invariant, {Expression}},
      {StatementBody, Kind::Body, {any(Statement)}},
      {ExpressionBody, Kind::Body, {Expression}},
      {Binding, Kind::Binding, {Name, Type}},
      {AnyBindings, Kind::List, {any(Binding)}},
      {SomeBindings, Kind::List, {some(Binding)}},
      {OneBinding, Kind::List, {Binding}},
      {AnyNames, Kind::List, {any(Name)}},
      {OneName, Kind::List, {Name}},
      {Call, Kind::Call, {Name, any(Expression)}},
      {Fn, Kind::Fn, {OneName, Expression}},
      {Constructor, Kind::Constructor, {Name, any(Binding)}},
      {MapEntry, Kind::MapEntry, {Expression, Expression}},
      {StatementCase, Kind::Case, {Pattern, Statement}},
      {ExpressionCase, Kind::Case, {Pattern, Expression}},
      {Pattern, Kind::Pattern, {Name, any(Name)}},
      {Pattern, Kind::TuplePattern, {Name, some(Name)}},
      {Place, Kind::Idx, {Place, Expression}},
      {Place, Kind::Get, {Place, Integer}},
      {Place, Kind::Field, {Place, Name}},
      {Initializer, Kind::Replace, {Place, Expression}},
  };
}

std::vector<Form> type_forms() {
  using enum Sort;
  return {
      {Type, Kind::VecType, {Type}},
      {Type, Kind::RefType, {Slice}},
      {Slice, Kind::SliceType, {Type}},
      {Type, Kind::SeqType, {Type}},
      {Type, Kind::MultisetType, {Type}},
      {Type, Kind::IsetType, {Type}},
      {Type, Kind::MapType, {Type, Type}},
      {Type, Kind::TupleType, {Type, some(Type)}},
      {Type, Kind::AppliedType, {Name, some(Type)}},
  };
}

std::vector<Form> statement_forms() {
  using enum Sort;
  return {
      {Statement, Kind::Let, {Name, Type, Initializer}},
      {Statement, Kind::LetCall, {SomeBindings, Call}},
      {Statement, Kind::LetMut, {Name, Type, Initializer}},
      {Statement, Kind::LetMutCall, {SomeBindings, Call}},
      {Statement, Kind::Call, {Name, any(Expression)}},
      {Statement, Kind::Set, {Variable, Expression}},
      {Statement, Kind::SetIdx, {Place, Expression, Expression}},
      {Statement, Kind::Push, {Place, Expression}},
      {Statement, Kind::IfStmt, {Expression, Statement, Statement}},
      {Statement, Kind::Block, {any(Statement)}},
      {Statement, Kind::While, {Expression, any(Invariant), Decreases, any(Statement)}},
      {Statement, Kind::MatchStmt, {Expression, some(StatementCase)}},
      {Statement, Kind::Return, {any(Expression)}},
      {Statement, Kind::Panic, {String}},
      {Statement, Kind::Print, {Expression}},
      {Statement, Kind::Assert, {Expression}},
      {Statement, Kind::GhostLet, {Name, Type, Expression}},
      {Statement, Kind::GhostLetMut, {Name, Type, Expression}},
      {Statement, Kind::GhostSet, {Variable, Expression}},
      {Statement, Kind::ForallStmt, {SomeBindings, Call}},
      {Statement, Kind::Obtain, {SomeBindings, Expression}},
  };
}

std::vector<Form> expression_forms() {
  using enum Sort;
  constexpr Sort kE = Expression;
  return {
      {kE, Kind::Add, {kE, kE}},
      {kE, Kind::Subtract, {kE, kE}},
      {kE, Kind::Multiply, {kE, kE}},
      {kE, Kind::Divide, {kE, kE}},
      {kE, Kind::Remainder, {kE, kE}},
      {kE, Kind::Equal, {kE, kE}},
      {kE, Kind::NotEqual, {kE, kE}},
      {kE, Kind::Less, {kE, kE}},
      {kE, Kind::LessEqual, {kE, kE}},
      {kE, Kind::Greater, {kE, kE}},
      {kE, Kind::GreaterEqual, {kE, kE}},
      {kE, Kind::And, {kE, kE}},
      {kE, Kind::Or, {kE, kE}},
      {kE, Kind::Implies, {kE, kE}},
      {kE, Kind::Not, {kE}},
      {kE, Kind::Neg, {kE}},
      {kE, Kind::If, {kE, kE, kE}},
      {kE, Kind::Len, {kE}},
      {kE, Kind::Idx, {kE, kE}},
      {kE, Kind::VecNew, {}},
      {kE, Kind::SeqBuild, {kE, Fn}},
      {kE, Kind::Apply, {Name, any(kE)}},
      {kE, Kind::Match, {kE, some(ExpressionCase)}},
      {kE, Kind::Is, {Name, kE}},
      {kE, Kind::Field, {kE, Name}},
      {kE, Kind::Tuple, {kE, some(kE)}},
      {kE, Kind::Get, {kE, Integer}},
      {kE, Kind::Borrow, {Variable}},
      {kE, Kind::Forall, {SomeBindings, kE}},
      {kE, Kind::Exists, {SomeBindings, kE}},
      {kE, Kind::SeqLit, {any(kE)}},
      {kE, Kind::Take, {kE, kE}},
      {kE, Kind::Drop, {kE, kE}},
      {kE, Kind::Concat, {kE, kE}},
      {kE, Kind::Last, {kE}},
      {kE, Kind::Contains, {kE, kE}},
      {kE, Kind::Multiset, {kE}},
      {kE, Kind::Msum, {kE, kE}},
      {kE, Kind::Occurrences, {kE, kE}},
      {kE, Kind::Rank, {kE}},
      {kE, Kind::IsetLit, {any(kE)}},
      {kE, Kind::IsetOf, {OneBinding, kE}},
      {kE, Kind::MapLit, {any(MapEntry)}},
      {kE, Kind::Union, {kE, kE}},
      {kE, Kind::Diff, {kE, kE}},
      {kE, Kind::Inter, {kE, kE}},
      {kE, Kind::Update, {kE, kE, kE}},
      {kE, Kind::Lookup, {kE, kE}},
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
