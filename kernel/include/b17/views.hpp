// Typed views: the parts of each form by name, so that only this file knows their positions.
//
//   const view::If branch(term);
//   check(branch.condition);
//
// A view is a few handles, made where it is needed. It throws Fault on a term of another kind.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "b17/terms.hpp"

namespace b17::view {

// Gives the term back if it has one of these kinds.
template <Kind... Kinds>
Term expect(Term term, std::string_view view) {
  if (!is_one_of(term.kind(), Kinds...)) fail_on_kind(term.kind(), view);
  return term;
}

// ---- The module and its items ----

struct Module {
  explicit Module(Term term) : name(expect<Kind::Module>(term, "a module")[1]), header(term[2]) {
    std::size_t first = 3;
    while (first < term.size() && term[first].kind() == Kind::Use) ++first;
    items = term.children(first);
  }
  Term name;
  Term header;
  Terms items;  // what follows the opening Uses. Only a written infix tree has a Use among them
};

// Every Use of a Module, wherever it stands.
inline std::vector<Term> uses_of(Term module) {
  std::vector<Term> uses;
  for (const Term child : expect<Kind::Module>(module, "a module").children()) {
    if (child.kind() == Kind::Use) uses.push_back(child);
  }
  return uses;
}

struct Use {
  explicit Use(Term term)
      : names(expect<Kind::Use>(term, "a use")[1]),
        alias(term.size() > 2 ? term[2] : names.back()) {}
  Term names;  // a List
  Term alias;  // the Name that qualifies its items: the last of `names`, if no other is written

  // As it is written: `std.map`.
  std::string path() const {
    std::string text;
    for (const Term name : names.children())
      text.append(text.empty() ? "" : ".").append(name.text());
    return text;
  }
};

// Each part is a HeaderField, whose operand is a String.
struct Header {
  explicit Header(Term term)
      : purpose(expect<Kind::Header>(term, "a header")[1]),
        invariants(term[2]),
        failures(term[3]) {}
  Term purpose;
  Term invariants;
  Term failures;
};

// What every item has.
struct Item {
  explicit Item(Term term) {
    if (!is_item(term.kind()) && !is_one_of(term.kind(), Kind::FnItem, Kind::Use))
      fail_on_kind(term.kind(), "an item");
    name = term.kind() == Kind::Use ? Use(term).alias : term[1];
  }
  Term name;
};

// A spec, a ghost-fn or a lemma. Its other clauses are optional, and Term::find gives them.
struct Signature {
  explicit Signature(Term term)
      : name(expect<Kind::Spec, Kind::GhostFn, Kind::Lemma, Kind::FnItem>(term, "a function")[1]),
        parameter_list(term[2]),
        parameters(parameter_list.children(term.kind() == Kind::GhostFn ? 0 : 1)),
        result(term.kind() == Kind::Lemma ? Term() : term[3]) {}
  Term name;
  Term parameter_list;
  Terms parameters;  // Bindings
  Term result;       // a spec's Returns, a ghost-fn's type, and no term for a lemma
};

struct Data {
  explicit Data(Term term)
      : name(expect<Kind::Data>(term, "a data type")[1]),
        parameters(term[2].children()),
        constructors(term.children(term.find(Kind::Marks) ? 4 : 3)) {}
  Term name;
  Terms parameters;  // each a TypeParameter
  Terms constructors;
};

struct Constructor {
  explicit Constructor(Term term)
      : name(expect<Kind::Constructor>(term, "a constructor")[0]), fields(term.children(1)) {}
  Term name;
  Terms fields;  // Bindings
};

// Whether an item has a word among its Marks.
inline bool is_marked(Term item, std::string_view word) {
  const Term marks = item.find(Kind::Marks);
  return marks && std::ranges::count(marks.operands(), word, &Term::text) != 0;
}

// ---- Pieces ----

struct TypeParameter {
  explicit TypeParameter(Term term)
      : name(expect<Kind::Name, Kind::Generic>(term, "a type parameter").is_atom() ? term
                                                                                   : term[0]),
        bounds(term.children(1)) {}
  Term name;
  Terms bounds;  // Words
};

struct Range {
  explicit Range(Term term)
      : from(expect<Kind::Range, Kind::ClosedRange>(term, "a range")[1]),
        to(term[2]),
        is_closed(term.kind() == Kind::ClosedRange) {}
  Term from;
  Term to;
  bool is_closed;
};

struct Binding {
  explicit Binding(Term term) : name(expect<Kind::Binding>(term, "a binding")[0]), type(term[1]) {}
  Term name;
  Term type;
};

struct Case {
  explicit Case(Term term) : pattern(expect<Kind::Case>(term, "an arm")[1]), body(term[2]) {}
  Term pattern;
  Term body;  // a statement or an expression, like its `match`
};

struct Pattern {
  explicit Pattern(Term term)
      : constructor(expect<Kind::Pattern, Kind::TuplePattern>(term, "a pattern")[0]),
        names(term.children(1)) {}
  Term constructor;  // its Name, or the word `tuple`
  Terms names;       // in B17-2, any patterns
};

struct MapEntry {
  explicit MapEntry(Term term) : key(expect<Kind::MapEntry>(term, "an entry")[0]), value(term[1]) {}
  Term key;
  Term value;
};

// ---- Statements ----

// One name, bound at run time or in ghost code.
struct Let {
  explicit Let(Term term)
      : name(expect<Kind::Let, Kind::LetMut, Kind::GhostLet, Kind::GhostLetMut>(term, "a let")[1]),
        type(term[2]),
        value(term[3]),
        is_mutable(is_one_of(term.kind(), Kind::LetMut, Kind::GhostLetMut)) {}
  Term name;
  Term type;
  Term value;  // an expression or a Replace
  bool is_mutable;
};

struct Unpack {
  explicit Unpack(Term term)
      : pattern(expect<Kind::Unpack, Kind::GhostUnpack>(term, "a let of a pattern")[1]),
        type(term[2]),
        value(term[3]),
        is_mutable(term.size() > 4) {}
  Term pattern;
  Term type;
  Term value;
  bool is_mutable;
};

// The results of a call, bound.
struct LetCall {
  explicit LetCall(Term term)
      : bindings(expect<Kind::LetCall, Kind::LetMutCall>(term, "a let of results")[1]),
        call(term[2]),
        is_mutable(term.kind() == Kind::LetMutCall) {}
  Term bindings;  // a List
  Term call;
  bool is_mutable;
};

// A Call of a spec or a lemma, or an Apply of a function or a constructor.
struct Call {
  explicit Call(Term term)
      : callee(expect<Kind::Call, Kind::Apply>(term, "a call")[term.kind() == Kind::Call ? 1 : 0]),
        arguments(term.children(term.kind() == Kind::Call ? 2 : 1)) {}
  Term callee;
  Terms arguments;
};

// Any form that writes a place.
struct Write {
  explicit Write(Term term) {
    if (!writes_place(term.kind())) fail_on_kind(term.kind(), "a write");
    place = term[1];
    const Writes writes = describe(term.kind()).writes;
    if (writes == Writes::Element) index = term[2];
    if (is_one_of(writes, Writes::Place, Writes::Element, Writes::End)) value = term.back();
  }
  Term place;
  Term index;  // only where it writes an element
  Term value;  // only where it stores one
};

struct Swap {
  explicit Swap(Term term)
      : place(expect<Kind::Swap>(term, "a swap")[1]), first(term[2]), second(term[3]) {}
  Term place;
  Term first;
  Term second;
};

struct AssertBy {
  explicit AssertBy(Term term)
      : claim(expect<Kind::AssertBy>(term, "an assert with a proof")[1]), proof(term.children(2)) {}
  Term claim;
  Terms proof;
};

// Invariants and measure are the expressions, not their wrappers.
using While = Loop;
using For = Loop;

// ---- Forms that are both statements and expressions ----

struct If {
  explicit If(Term term)
      : condition(expect<Kind::If, Kind::IfStmt, Kind::GhostIf>(term, "an if")[1]),
        then(term[2]),
        otherwise(term[3]) {}
  Term condition;
  Term then;
  Term otherwise;
};

struct Match {
  explicit Match(Term term)
      : subject(expect<Kind::Match, Kind::MatchStmt>(term, "a match")[1]), arms(term.children(2)) {}
  Term subject;
  Terms arms;  // Cases
};

struct Quantifier {
  explicit Quantifier(Term term)
      : bindings(expect<Kind::Forall, Kind::Exists, Kind::IsetOf, Kind::ForallStmt, Kind::Obtain>(
            term, "a quantifier")[1]),
        body(term[2]) {}
  Term bindings;  // a List
  Term body;      // a Call in the `forall` statement
};

struct ForallStmt {
  explicit ForallStmt(Term term)
      : bindings(expect<Kind::ForallStmt>(term, "a forall statement")[1]),
        call(term[2]),
        guard(term.size() > 3 ? term[3] : Term()) {}
  Term bindings;  // a List
  Term call;
  Term guard;  // if it has one
};

// ---- Expressions ----

// A head word and one operand: `not`, `len`, `assert`, `invariant`, `vec` and the like.
struct Unary {
  explicit Unary(Term term) {
    if (term.size() != 2) fail_on_kind(term.kind(), "a form with one operand");
    operand = term[1];
  }
  Term operand;
};

// A head word and two operands: `+`, `and`, `concat`, `take`, `map` and the like.
struct Binary {
  explicit Binary(Term term) {
    if (term.size() != 3) fail_on_kind(term.kind(), "a form with two operands");
    left = term[1];
    right = term[2];
  }
  Term left;
  Term right;
};

constexpr bool is_projection(Kind kind) {
  return is_one_of(kind, Kind::Idx, Kind::Get, Kind::Field);
}

// A part of a value. These are the steps of a place.
struct Projection {
  explicit Projection(Term term) {
    if (!is_projection(term.kind())) fail_on_kind(term.kind(), "a projection");
    subject = term[1];
    selector = term[2];
  }
  Term subject;
  Term selector;  // an index, a tuple part's Integer, or a field's Name
};

struct Is {
  explicit Is(Term term) : constructor(expect<Kind::Is>(term, "an is")[1]), subject(term[2]) {}
  Term constructor;
  Term subject;
};

struct SeqBuild {
  explicit SeqBuild(Term term)
      : count(expect<Kind::SeqBuild>(term, "a seq-build")[1]),
        function(term[2]),
        binder(function[1][0]),
        body(function[2]) {}
  Term count;
  Term function;  // the Fn around the next two
  Term binder;    // a Name
  Term body;
};

struct SeqOver {
  explicit SeqOver(Term term)
      : range(expect<Kind::SeqOver>(term, "a seq-over")[1]),
        binder(term[2][1][0]),
        body(term[2][2]) {}
  Term range;
  Term binder;  // a Name
  Term body;
};

struct Slice {
  explicit Slice(Term term)
      : subject(expect<Kind::Slice>(term, "a slice")[1]),
        from(term[2].kind() == Kind::Wildcard ? Term() : term[2]),
        to(term[3].kind() == Kind::Wildcard ? Term() : term[3]) {}
  Term subject;
  Term from;  // no term for an end that is left out
  Term to;
};

// Of a map, or of a sequence at an index.
struct Update {
  explicit Update(Term term)
      : map(expect<Kind::Update, Kind::SeqUpdate>(term, "an update")[1]),
        key(term[2]),
        value(term[3]) {}
  Term map;
  Term key;
  Term value;
};

}  // namespace b17::view
