#include "b17/kinds.hpp"

#include <array>
#include <cstddef>
#include <initializer_list>
#include <utility>

namespace b17 {
namespace {

constexpr auto kKeywords = [] {
  const std::initializer_list<std::pair<Kind, std::string_view>> spellings = {
      {Kind::Header, "header"},
      {Kind::Params, "params"},
      {Kind::Returns, "returns"},
      {Kind::Requires, "requires"},
      {Kind::Ensures, "ensures"},
      {Kind::Effects, "effects"},
      {Kind::Decreases, "decreases"},
      {Kind::Invariant, "invariant"},
      {Kind::Body, "body"},
      {Kind::Case, "case"},
      {Kind::TuplePattern, "tuple"},
      {Kind::Fn, "fn"},
      {Kind::Module, "module"},
      {Kind::Spec, "spec"},
      {Kind::Def, "def"},
      {Kind::GhostFn, "ghost-fn"},
      {Kind::Lemma, "lemma"},
      {Kind::Data, "data"},
      {Kind::BoolType, "bool"},
      {Kind::I64Type, "i64"},
      {Kind::IntType, "int"},
      {Kind::VecType, "vec"},
      {Kind::RefType, "ref"},
      {Kind::SliceType, "slice"},
      {Kind::SeqType, "seq"},
      {Kind::MultisetType, "multiset"},
      {Kind::IsetType, "iset"},
      {Kind::MapType, "map"},
      {Kind::TupleType, "tuple"},
      {Kind::Let, "let"},
      {Kind::LetMut, "let-mut"},
      {Kind::Call, "call"},
      {Kind::LetCall, "let"},
      {Kind::LetMutCall, "let-mut"},
      {Kind::Set, "set"},
      {Kind::SetIdx, "set-idx"},
      {Kind::Push, "push"},
      {Kind::IfStmt, "if"},
      {Kind::Block, "block"},
      {Kind::While, "while"},
      {Kind::MatchStmt, "match"},
      {Kind::Return, "return"},
      {Kind::Panic, "panic"},
      {Kind::Print, "print"},
      {Kind::Assert, "assert"},
      {Kind::GhostLet, "ghost-let"},
      {Kind::GhostLetMut, "ghost-let-mut"},
      {Kind::GhostSet, "ghost-set"},
      {Kind::ForallStmt, "forall"},
      {Kind::Obtain, "obtain"},
      {Kind::True, "true"},
      {Kind::False, "false"},
      {Kind::Add, "+"},
      {Kind::Subtract, "-"},
      {Kind::Multiply, "*"},
      {Kind::Divide, "/"},
      {Kind::Remainder, "%"},
      {Kind::Equal, "=="},
      {Kind::NotEqual, "!="},
      {Kind::Less, "<"},
      {Kind::LessEqual, "<="},
      {Kind::Greater, ">"},
      {Kind::GreaterEqual, ">="},
      {Kind::And, "and"},
      {Kind::Or, "or"},
      {Kind::Implies, "=>"},
      {Kind::Not, "not"},
      {Kind::Neg, "neg"},
      {Kind::If, "if"},
      {Kind::Len, "len"},
      {Kind::Idx, "idx"},
      {Kind::VecNew, "vec-new"},
      {Kind::SeqBuild, "seq-build"},
      {Kind::Match, "match"},
      {Kind::Is, "is"},
      {Kind::Field, "field"},
      {Kind::Tuple, "tuple"},
      {Kind::Get, "get"},
      {Kind::Borrow, "borrow"},
      {Kind::Replace, "replace"},
      {Kind::Forall, "forall"},
      {Kind::Exists, "exists"},
      {Kind::SeqLit, "seq-lit"},
      {Kind::Take, "take"},
      {Kind::Drop, "drop"},
      {Kind::Concat, "concat"},
      {Kind::Last, "last"},
      {Kind::Contains, "contains"},
      {Kind::Multiset, "multiset"},
      {Kind::Msum, "msum"},
      {Kind::Occurrences, "occurrences"},
      {Kind::Rank, "rank"},
      {Kind::IsetLit, "iset-lit"},
      {Kind::IsetOf, "iset-of"},
      {Kind::MapLit, "map-lit"},
      {Kind::Union, "union"},
      {Kind::Diff, "diff"},
      {Kind::Inter, "inter"},
      {Kind::Update, "update"},
      {Kind::Lookup, "lookup"},
  };
  std::array<std::string_view, static_cast<std::size_t>(Kind::Lookup) + 1> table{};
  table.fill("");
  for (const auto& [kind, word] : spellings) table[static_cast<std::size_t>(kind)] = word;
  return table;
}();

}  // namespace

std::string_view keyword(Kind kind) { return kKeywords[static_cast<std::size_t>(kind)]; }

}  // namespace b17
