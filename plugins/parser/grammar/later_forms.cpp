// The forms that B17-2 adds or widens. No head word here is reserved, so one that B17-1 allows as a
// name stands only where no name can.
#include <initializer_list>
#include <vector>

#include "grammar/grammar.hpp"

namespace b17::parser {
namespace {

std::vector<Form> later_items() {
  using enum Sort;
  const std::vector<Slot> function = {Name,           AnyBindings,     Type,
                                      maybe(Marks),   maybe(Generics), any(OneRequires),
                                      maybe(Returns), maybe(Ensures),  maybe(Decreases),
                                      ExpressionBody};
  std::vector<Slot> ghost_function = function;
  ghost_function.back().optional = true;
  std::vector<Slot> pure_function = function;
  pure_function.insert(pure_function.end() - 2, maybe(Cost));
  return {
      {Item, Kind::Use, {Path, maybe(ModuleName)}},
      {Item,
       Kind::Spec,
       {Name, Params, Returns, maybe(Marks), maybe(Generics), maybe(Requires), maybe(Ensures),
        maybe(Panics), maybe(Cost), maybe(Effects)}},
      {Item, Kind::Def, {Name, maybe(Ensures), maybe(Decreases), StatementBody}},
      {Item, Kind::GhostFn, ghost_function},
      {Item, Kind::GhostFn, pure_function, "pure-fn"},
      {Item, Kind::GhostFn, {Name, AnyBindings, Type, maybe(Marks), ExpressionBody}, "const"},
      {Item,
       Kind::Lemma,
       {Name, Params, maybe(Marks), maybe(Generics), maybe(Requires), maybe(Ensures),
        maybe(Decreases), StatementBody}},
  };
}

std::vector<Form> later_pieces() {
  using enum Sort;
  return {
      {Marks, Kind::Marks, {some(Mark)}},
      {DataMarks, Kind::Marks, {some(Mark)}},
      {Generics, Kind::Generics, {some(TypeParameter)}},
      {AnyNames, Kind::List, {any(TypeParameter)}},
      {OneName, Kind::List, {LoopVariable}},
      {TypeParameter, Kind::Generic, {Name, some(Bound)}},
      {Panics, Kind::Panics, {Expression}},
      {Cost, Kind::Cost, {Expression}},
      {Path, Kind::List, {some(ModuleName)}},
      {Range, Kind::Range, {Expression, Expression}},
      {Range, Kind::ClosedRange, {Expression, Expression}},
      {Pattern, Kind::Pattern, {Name, any(Pattern)}},
      {Pattern, Kind::TuplePattern, {Pattern, some(Pattern)}},
      {Place, Kind::Slice, {Place, SliceEnd, SliceEnd}},
      {Type, Kind::RefType, {Referent}},
      {Type, Kind::RefMutType, {Referent}},
      {Referent, Kind::SliceType, {Type}},
  };
}

std::vector<Form> later_statements() {
  using enum Sort;
  constexpr Sort kS = Statement;
  constexpr Sort kE = Expression;
  return {
      {kS, Kind::Set, {Place, kE}},
      {kS, Kind::GhostSet, {Place, kE}},
      {kS, Kind::While, {kE, any(Invariant), maybe(Decreases), any(kS)}},
      {kS, Kind::ForallStmt, {SomeBindings, Call, maybe(kE)}},
      {kS, Kind::Unpack, {Pattern, Type, kE, maybe(Mut)}},
      {kS, Kind::GhostUnpack, {Pattern, Type, kE, maybe(Mut)}},
      {kS, Kind::Do, {kE}},
      {kS, Kind::For, {LoopVariable, Range, any(Invariant), maybe(Decreases), any(kS)}},
      {kS,
       Kind::ForEach,
       {LoopVariable, LoopVariable, kE, any(Invariant), maybe(Decreases), any(kS)}},
      {kS, Kind::Break, {}},
      {kS, Kind::Continue, {}},
      {kS, Kind::Swap, {Place, kE, kE}},
      {kS, Kind::Reserve, {Place, kE}},
      {kS, Kind::GhostIf, {kE, kS, kS}},
      {kS, Kind::AssertBy, {kE, any(kS)}},
      {kS, Kind::Reveal, {some(Name)}},
  };
}

std::vector<Form> later_expressions() {
  using enum Sort;
  constexpr Sort kE = Expression;
  std::vector<Form> forms = {
      {kE, Kind::Replace, {Place, kE}},
      {kE, Kind::Cast, {kE, Type}},
      {kE, Kind::WrapCast, {kE, Type}},
      {kE, Kind::MinOf, {Type}},
      {kE, Kind::MaxOf, {Type}},
      {kE, Kind::Text, {String}},
      {kE, Kind::VecLit, {some(kE)}},
      {kE, Kind::SeqOver, {Range, Fn}},
      {kE, Kind::Slice, {kE, SliceEnd, SliceEnd}},
      {kE, Kind::SeqUpdate, {kE, kE, kE}},
      {kE, Kind::Pop, {Place}},
      {kE, Kind::Lend, {Place}},
      {kE, Kind::Steps, {}},
  };
  for (const Kind unary : {Kind::Borrow, Kind::BitNot, Kind::Clone, Kind::Hash, Kind::Old,
                           Kind::Try, Kind::Size, Kind::BitLength}) {
    forms.push_back({kE, unary, {kE}});
  }
  for (const Kind binary :
       {Kind::Iff, Kind::WrapAdd, Kind::WrapSubtract, Kind::WrapMultiply, Kind::BitAnd, Kind::BitOr,
        Kind::BitXor, Kind::ShiftLeft, Kind::ShiftRight, Kind::RotateLeft, Kind::RotateRight,
        Kind::Repeat, Kind::In}) {
    forms.push_back({kE, binary, {kE, kE}});
  }
  return forms;
}

}  // namespace

const std::vector<Form>& later_forms() {
  static const std::vector<Form> kForms = [] {
    std::vector<Form> forms;
    for (const auto& group :
         {later_items(), later_pieces(), later_statements(), later_expressions()}) {
      forms.insert(forms.end(), group.begin(), group.end());
    }
    return forms;
  }();
  return kForms;
}

const Form& marked_data_form() {
  using enum Sort;
  static const Form kForm{Item, Kind::Data, {Name, AnyNames, DataMarks, any(Constructor)}};
  return kForm;
}

}  // namespace b17::parser
