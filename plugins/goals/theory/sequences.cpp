// Sequences: an opaque sort and triggered axioms, which solvers handle far better than their own
// sequence theories.
#include "theory/theory.hpp"

namespace b17::goals {
namespace {

using smt::kBool;
using smt::kInt;

// An axiom binds these variables, and its last argument lists the terms that fire it.
class SequenceAxioms : SequenceSymbols {
 public:
  SequenceAxioms(Theory& owner, const SequenceSymbols& symbols, smt::SortId sort)
      : SequenceSymbols(symbols),
        theory(owner),
        s(owner.bound(sort, 0)),
        t(owner.bound(sort, 1)),
        x(owner.bound(owner.element_sort(sort), 2)),
        y(owner.bound(owner.element_sort(sort), 3)),
        k(owner.bound(kInt, 4)),
        i(owner.bound(kInt, 5)) {}

  void literals() const {
    theory.axiom("length is not negative", {length}, forall({s}, 0 <= length(s), {{length(s)}}));
    theory.axiom("the empty sequence", {empty}, equal(length(empty()), 0));
    theory.axiom("a one-element sequence", {unit},
                 forall({x}, equal(length(unit(x)), 1) && equal(element(unit(x), x.number(0)), x),
                        {{unit(x)}}));
    const Formula only = element(unit(x), i);
    theory.axiom("element of a one-element sequence", {unit},
                 forall({x, i}, implies(equal(i, 0), equal(only, x)), {{only}}));

    const Formula run = repeat(k, x);
    theory.axiom("length of a constant seq-build", {repeat},
                 forall({x, k}, implies(0 <= k, equal(length(run), k)), {{run}}));
    theory.axiom(
        "element of a constant seq-build", {repeat},
        forall({x, k, i}, implies(below(i, k), equal(element(run, i), x)), {{element(run, i)}}));
  }

  void concatenation() const {
    const Formula both = concat(s, t);
    const Formula total = length(s) + length(t);
    const Formula at = element(both, i);
    theory.axiom("length of concat", {concat},
                 forall({s, t}, equal(length(both), total), {{both}}));
    theory.axiom(
        "element of concat", {concat},
        forall({s, t, i},
               implies(below(i, length(s)), equal(at, element(s, i))) &&
                   implies(length(s) <= i && i < total, equal(at, element(t, i - length(s)))),
               {{at}}));
  }

  void slices() const {
    const Formula fits = up_to(k, length(s));
    const Formula front = take(s, k);
    theory.axiom("length of take", {take},
                 forall({s, k}, implies(fits, equal(length(front), k)), {{front}}));
    theory.axiom(
        "element of take", {take},
        forall({s, k, i},
               implies(below(i, k) && k <= length(s), equal(element(front, i), element(s, i))),
               {{element(front, i)}, {front, element(s, i)}}));
    theory.axiom("take of all or nothing", {take},
                 forall({s, k},
                        implies(equal(k, length(s)), equal(front, s)) &&
                            implies(equal(k, 0), equal(front, empty())),
                        {{front}}));
    theory.axiom(
        "take of take", {take},
        forall({s, k, i}, implies(up_to(i, k) && k <= length(s), equal(take(front, i), take(s, i))),
               {{take(front, i)}}));

    const Formula back = drop(s, k);
    theory.axiom("length of drop", {drop},
                 forall({s, k}, implies(fits, equal(length(back), length(s) - k)), {{back}}));
    theory.axiom(
        "element of drop", {drop},
        forall({s, k, i},
               implies(fits && below(i, length(s) - k), equal(element(back, i), element(s, i + k))),
               {{element(back, i)}}));
  }

  void writes() const {
    const Formula written = update(s, k, x);
    theory.axiom("set-idx", {update},
                 forall({s, x, k},
                        equal(length(written), length(s)) &&
                            implies(below(k, length(s)), equal(element(written, k), x)),
                        {{written}}));
    const Formula at = element(written, i);
    theory.axiom("element after set-idx", {update},
                 forall({s, x, k, i},
                        implies(below(i, length(s)), implies(equal(i, k), equal(at, x)) &&
                                                         (equal(i, k) || equal(at, element(s, i)))),
                        {{at}}));
  }

  void membership() const {
    theory.axiom(
        "contains", {contains},
        forall({s, x},
               equal(contains(s, x), exists({i}, below(i, length(s)) && equal(element(s, i), x))),
               {{contains(s, x)}}));
    const Formula in_both = contains(concat(s, t), x);
    theory.axiom("contains of concat", {contains, concat},
                 forall({s, t, x}, equal(in_both, contains(s, x) || contains(t, x)), {{in_both}}));
    const Formula in_unit = contains(unit(y), x);
    theory.axiom("contains of one element", {contains, unit},
                 forall({x, y}, equal(in_unit, equal(x, y)), {{in_unit}}));
    const Formula in_empty = contains(empty(), x);
    theory.axiom("contains of nothing", {contains, empty}, forall({x}, !in_empty, {{in_empty}}));
  }

  void equality() const {
    const Formula same = same_elements(s, t);
    theory.axiom("sequence equality", {same_elements},
                 forall({s, t}, equal(same, equal(s, t)), {{same}}));
    if (theory.encoding().whole_sequences) return;
    const Formula agree =
        forall({i}, implies(below(i, length(s)), theory.same(element(s, i), element(t, i))));
    theory.axiom("extensionality", {same_elements},
                 forall({s, t}, implies(equal(length(s), length(t)) && agree, same), {{same}}));
  }

  Theory& theory;
  Formula s, t;  // sequences
  Formula x, y;  // elements
  Formula k, i;  // integers
};

}  // namespace

const SequenceSymbols& Theory::sequences(smt::SortId sequence) {
  if (const auto known = sequence_symbols_.find(sequence); known != sequence_symbols_.end())
    return known->second;
  const smt::SortId member = element_sort(sequence);
  const SequenceSymbols& symbols = sequence_symbols_[sequence] = {
      .length = declare(Builtin::Length, "len", {sequence}, kInt),
      .element = declare(Builtin::Element, "idx", {sequence, kInt}, member),
      .empty = declare(Builtin::Empty, "empty", {}, sequence),
      .unit = declare(Builtin::Unit, "unit", {member}, sequence),
      .concat = declare(Builtin::Concat, "concat", {sequence, sequence}, sequence),
      .take = declare(Builtin::Take, "take", {sequence, kInt}, sequence),
      .drop = declare(Builtin::Drop, "drop", {sequence, kInt}, sequence),
      .update = declare(Builtin::Update, "set-idx", {sequence, kInt, member}, sequence),
      .repeat = declare(Builtin::Repeat, "repeat", {kInt, member}, sequence),
      .contains = declare(Builtin::Contains, "contains", {sequence, member}, kBool),
      .same_elements = declare(Builtin::SameElements, "==", {sequence, sequence}, kBool)};
  set().sequences.push_back({sequence, symbols.length.id(), symbols.element.id()});

  const SequenceAxioms axioms(*this, symbols, sequence);
  axioms.literals();
  axioms.concatenation();
  axioms.slices();
  axioms.writes();
  axioms.membership();
  axioms.equality();
  if (encoding().laws) add_sequence_laws(sequence);
  return symbols;
}

Formula Theory::append(Formula sequence, Formula last) {
  const SequenceSymbols& symbols = sequences(sequence.sort());
  return symbols.concat(sequence, symbols.unit(last));
}

Formula Theory::overwritten(Formula sequence, Formula index) {
  // Where multisets are in use, their axiom for `set-idx` mentions it.
  if (has_counts(sequence.sort())) return truth(true);
  const Formula old = element(sequence, index);
  const auto [at, is_new] = overwritten_symbols_.try_emplace(old.sort());
  if (is_new) at->second = declare(Builtin::None, "overwritten", {old.sort()}, kBool);
  return at->second(old);
}

Formula Theory::prefix_step(Formula sequence, Formula count) {
  const Symbol take = sequences(sequence.sort()).take;
  return implies(0 < count && count <= length(sequence),
                 equal(take(sequence, count),
                       append(take(sequence, count - 1), element(sequence, count - 1))));
}

}  // namespace b17::goals
