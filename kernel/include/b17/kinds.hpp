// What each node of a program's tree is. A comment shows a list's children, the head being 0.
#pragma once

#include <cstdint>
#include <string_view>

namespace b17 {

enum class Subset : std::uint8_t { Zero = 0, One = 1 };

enum class Kind : std::uint8_t {
  // Pieces.
  Word,          // an atom of the grammar: a head word, an effect
  Name,          // any name but a variable's use or a type's: declared, called, a field's
  String,        // the text keeps its quotes and escapes
  List,          // a list with no head word: (Binding*) or (Name*)
  Binding,       // (Name type)
  Header,        // (header HeaderField HeaderField HeaderField)
  HeaderField,   // (purpose String), (invariants String) or (failures String)
  Params,        // (params Binding*)
  Returns,       // (returns Binding*)
  Requires,      // (requires e+)
  Ensures,       // (ensures e+)
  Effects,       // (effects Word*)
  Decreases,     // (decreases e)
  Invariant,     // (invariant e)
  Body,          // (body stmt*) or (body e)
  Constructor,   // (Name Binding*)
  Case,          // (case pattern stmt) or (case pattern e)
  Pattern,       // (Name Name*)
  TuplePattern,  // (tuple Name Name+)
  Fn,            // (fn List e)
  MapEntry,      // (e e)

  // The module and its items.
  Module,   // (module Name Header item*)
  Spec,     // (spec Name Params Returns Requires? Ensures? Effects)
  Def,      // (def Name Decreases? Body)
  GhostFn,  // (ghost-fn Name List type Requires* Decreases? Body)
  Lemma,    // (lemma Name Params Requires? Ensures? Decreases? Body)
  Data,     // (data Name List Constructor+)

  // Types.
  BoolType,
  I64Type,
  IntType,
  NamedType,     // an atom: a data type or a type parameter
  AppliedType,   // (Name type+)
  VecType,       // (vec type)
  RefType,       // (ref SliceType)
  SliceType,     // (slice type)
  SeqType,       // (seq type)
  MultisetType,  // (multiset type)
  IsetType,      // (iset type)
  MapType,       // (map type type)
  TupleType,     // (tuple type type+)

  // Statements. A place is a Variable under any number of Idx, Get and Field.
  Let,          // (let Name type e)
  LetMut,       // (let-mut Name type e)
  Call,         // (call Name e*)
  LetCall,      // (let List Call)
  LetMutCall,   // (let-mut List Call)
  Set,          // (set Variable e)
  SetIdx,       // (set-idx place e e)
  Push,         // (push place e)
  IfStmt,       // (if e stmt stmt)
  Block,        // (block stmt*)
  While,        // (while e Invariant* Decreases stmt*)
  MatchStmt,    // (match e Case+)
  Return,       // (return e*)
  Panic,        // (panic String)
  Print,        // (print e)
  Assert,       // (assert e)
  GhostLet,     // (ghost-let Name type e)
  GhostLetMut,  // (ghost-let-mut Name type e)
  GhostSet,     // (ghost-set Variable e)
  ForallStmt,   // (forall List Call)
  Obtain,       // (obtain List e)

  // Expressions.
  Integer,
  True,
  False,
  Variable,
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  Equal,
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  And,
  Or,
  Implies,
  Not,
  Neg,
  If,
  Len,
  Idx,
  VecNew,
  SeqBuild,  // (seq-build e Fn)
  Apply,     // (Name e*): a ghost-fn or a constructor
  Match,     // (match e Case+)
  Is,        // (is Name e)
  Field,     // (field e Name)
  Tuple,
  Get,      // (get e Integer)
  Borrow,   // (borrow Variable)
  Replace,  // (replace place e)
  Forall,   // (forall List e)
  Exists,   // (exists List e)
  SeqLit,
  Take,
  Drop,
  Concat,
  Last,
  Contains,
  Multiset,
  Msum,
  Occurrences,
  Rank,
  IsetLit,
  IsetOf,  // (iset-of List e), the List holding one Binding
  MapLit,  // (map-lit MapEntry*)
  Union,
  Diff,
  Inter,
  Update,
  Lookup,
};

constexpr bool is_item(Kind kind) { return kind >= Kind::Spec && kind <= Kind::Data; }
constexpr bool is_type(Kind kind) { return kind >= Kind::BoolType && kind <= Kind::TupleType; }
constexpr bool is_statement(Kind kind) { return kind >= Kind::Let && kind <= Kind::Obtain; }
constexpr bool is_expression(Kind kind) { return kind >= Kind::Integer; }

// The word that heads or spells a kind; empty where there is none, or several.
std::string_view keyword(Kind kind);

}  // namespace b17
