#include "guard/prelude.hpp"

#include <map>

#include "guard/model.hpp"
#include "hints/cost/factoring.hpp"

namespace b17::goals {
namespace {

constexpr int kSamplesPerAxiom = 600;

// B17-2 only adds laws. Its typing also bounds lengths, which no drawn value comes near.
Encoding latest(Strategy strategy) {
  Encoding encoding = encoding_for(strategy);
  encoding.is_b17_2 = true;
  return encoding;
}

}  // namespace

Prelude::Prelude(ElementKind kind, Strategy strategy, Topic topic)
    : theory_(set_, types_, latest(strategy)), element_(make_element(kind)), topic_(topic) {
  if (topic == Topic::Collections) declare_all();
  if (topic == Topic::Bits) declare_bits();
  if (topic == Topic::Order) declare_order();
  if (topic == Topic::Typing) declare_typing();
  if (topic == Topic::Sizes) declare_sizes();
  if (topic == Topic::Bounds) declare_bounds();
}

Type Prelude::make_element(ElementKind kind) {
  const Type word = types_.make(TypeKind::I64);
  switch (kind) {
    case ElementKind::Integer:
      return word;
    case ElementKind::Bool:
      return types_.make(TypeKind::Bool);
    case ElementKind::Sequence:
      return types_.make(TypeKind::Seq, {word});
    case ElementKind::Tuple:
      return types_.make(TypeKind::Tuple, {word, types_.make(TypeKind::Bool)});
    case ElementKind::Set:
      return types_.make(TypeKind::Iset, {types_.make(TypeKind::Int)});
    case ElementKind::Data:
      break;
  }
  // Recursive directly, through a tuple and through a vector.
  tree_.name = "tree";
  const Type tree = types_.instance(tree_, {});
  tree_.constructors = {
      {"leaf", {}},
      {"link", {{"next", tree}, {"labelled", types_.make(TypeKind::Tuple, {word, tree})}}},
      {"node", {{"key", word}, {"children", types_.make(TypeKind::Vec, {tree})}}}};
  return tree;
}

void Prelude::declare_all() {
  const smt::SortId sort = theory_.sort(element_);
  theory_.counts(theory_.bound(theory_.sequence_sort(sort), 0));
  theory_.collections(theory_.sort(types_.make(TypeKind::Iset, {element_})));
  theory_.collections(theory_.sort(types_.make(TypeKind::Map, {element_, element_})));
  if (element_.kind() == TypeKind::I64) {
    theory_.quotient(theory_.number(1), theory_.bound(smt::kInt, 0));
    theory_.remainder(theory_.bound(smt::kInt, 0), theory_.number(3));
  }
  if (element_.kind() == TypeKind::Data) {
    theory_.rank(element_, theory_.bound(sort, 0));
    theory_.typing(element_, theory_.bound(sort, 0), 1);
  }

  // The prefix step reaches queries as ground facts. Here it is checked for all arguments.
  const Formula s = theory_.bound(theory_.sequence_sort(sort), 0);
  const Formula k = theory_.bound(smt::kInt, 1);
  const Symbol take = theory_.sequences(s.sort()).take;
  theory_.axiom("the prefix step", {take},
                forall({s, k}, theory_.prefix_step(s, k), {{take(s, k), theory_.element(s, k)}}));
}

// The laws are the same at every width, so the narrowest, where chance meets every edge, stands for
// the others. The widest is there for its large numbers.
void Prelude::declare_bits() {
  using enum IntegerFunction::Operation;
  const Formula a = theory_.bound(smt::kInt, 0);
  for (const IntegerFormat format : {IntegerFormat{8, false}, {8, true}, {64, false}}) {
    const auto apply = [&](BitOperation operation, const std::vector<Integer>& literals) {
      theory_.bits().apply(operation, format, {a, a});
      for (const Integer& literal : literals) {
        theory_.bits().apply(operation, format, {a, theory_.number(format.wrap(literal))});
      }
    };
    for (const BitOperation unary : {Wrap, Not}) theory_.bits().apply(unary, format, {a});
    apply(WrapMultiply, {-3});
    for (const BitOperation mask : {And, Or, Xor}) apply(mask, {0x5a, -12});
    for (const BitOperation shift : {ShiftLeft, ShiftRight, RotateLeft, RotateRight}) {
      apply(shift, {3});
    }
  }
}

void Prelude::declare_order() {
  const Type pair = types_.make(TypeKind::Tuple, {types_.make(TypeKind::Bool), element_});
  const Formula a = theory_.bound(theory_.sort(pair), 0);
  theory_.order().less(a, a);
  theory_.order().hash(a);
}

// Small values fall on both sides of a byte's range.
void Prelude::declare_typing() {
  const Type bytes = types_.make(TypeKind::Seq, {types_.integer({8, false})});
  theory_.typing(bytes, theory_.bound(theory_.sort(bytes), 0), 1);
}

// A size that is written out, as a number or a sum, is held against the model's own.
void Prelude::declare_sizes() {
  const Type word = types_.make(TypeKind::I64);
  const auto sequence_of = [&](Type element) { return types_.make(TypeKind::Seq, {element}); };
  const Type pair = types_.make(TypeKind::Tuple, {word, word});
  const Type record = types_.make(TypeKind::Tuple, {pair, sequence_of(pair)});
  choice_.name = "choice";
  choice_.constructors = {{"one", {{"word", word}}}, {"two", {{"pair", pair}}}};
  for (const Type type : {element_, record, sequence_of(element_), sequence_of(record),
                          sequence_of(types_.instance(choice_, {}))}) {
    const Formula x = theory_.bound(theory_.sort(type), 0);
    const Symbol size = theory_.declare(Builtin::ValueSize, "size", {x.sort()}, smt::kInt);
    Formula holds = equal(theory_.sizes().of(x), size(x));
    if (type.is_sequence()) {
      holds = holds && theory_.sizes().lower_bound(x) <= size(x) &&
              size(x) <= theory_.sizes().upper_bound(x);
    }
    schemas_.push_back({"a size written out", forall({x}, holds)});
  }
}

void Prelude::declare_bounds() {
  const Formula a = theory_.bound(smt::kInt, 0);
  const Formula b = theory_.bound(smt::kInt, 1);
  const Formula c = theory_.bound(smt::kInt, 2);
  const auto state = [&](const char* name, Formula law) {
    schemas_.push_back({name, forall({a, b, c}, law)});
  };
  state("bit_length of a product", theory_.bits_of_product(a * b, a, b));
  state("bit_length of a product", theory_.bits_of_product(c, a, b));
  state("a quotient and its divisor", theory_.quotient_between(a, b));
  state("quotients by a literal",
        theory_.near_quotient(a, b, 3) && theory_.finer_quotient(a, 2, 3));
  for (const std::int64_t gap : {-1, 2, 3, 4}) {
    state("quotients by a literal",
          theory_.shifted_quotient(a, a + gap, gap, 3) && theory_.shifted_quotient(a, b, gap, 3));
  }

  // The search reads c as a + 1, which it seldom is. Its lemmas must hold all the same.
  Lemmas lemmas;
  const Definitions none;
  Expansion expansion(theory_, none, lemmas);
  expansion.rewrite(c, a + 1);
  const Formula bound =
      (a + a - b) * (c - 3) * theory_.bit_length(c) - b * theory_.bit_length(a + 1);
  Factoring(theory_, lemmas, [](smt::Expr atom) {
    return std::vector{Integer(3) - Polynomial::of(atom)};
  }).bound_below({expansion.of(bound), expansion.of(a * a - -b * (b - c))});
  // One of each few keeps the guard quick.
  constexpr std::size_t kEquations = 8;
  for (std::size_t i = 0; i < lemmas.all().size(); i += i < kEquations ? 1 : 2 * kEquations) {
    state("a lemma about products", lemmas.all()[i]);
  }
}

smt::Query Prelude::probe() {
  smt::Formulas& store = set_.formulas;
  std::map<smt::SortId, smt::Expr> constants;
  QueryRequest request{.claim = store.truth(false)};
  const std::vector<smt::Function> functions = store.functions();
  // Each function at arbitrary arguments, and again with every integer out of range.
  for (const bool negative : {false, true}) {
    for (std::size_t id = 0; id < functions.size(); ++id) {
      smt::Exprs arguments;
      for (const smt::SortId sort : functions[id].parameters) {
        if (!constants.contains(sort)) constants[sort] = store.constant(sort, "argument");
        arguments.push_back(negative && sort == smt::kInt ? store.number(-1) : constants[sort]);
      }
      // An unknown predicate keeps the solver from simplifying the term away.
      const Symbol mention =
          theory_.declare(Builtin::None, "mention", {functions[id].result}, smt::kBool);
      request.also_assume.push_back(
          mention(store.apply(static_cast<smt::FunctionId>(id), arguments)));
    }
  }
  return make_query(set_, request);
}

std::vector<std::string> Prelude::false_axioms(std::uint64_t seed) {
  Model model(theory_, seed);
  std::vector<std::string> names;
  std::vector<Axiom> axioms = set_.axioms;
  axioms.insert(axioms.end(), schemas_.begin(), schemas_.end());
  for (const Axiom& axiom : axioms) {
    bool holds = true;
    for (int sample = 0; holds && sample < kSamplesPerAxiom; ++sample)
      holds = model.holds_at_random(axiom.formula);
    if (!holds) names.push_back(axiom.name);
  }
  return names;
}

std::vector<std::unique_ptr<Prelude>> sample_preludes() {
  std::vector<std::unique_ptr<Prelude>> preludes;
  for (const ElementKind kind : {ElementKind::Integer, ElementKind::Bool, ElementKind::Sequence,
                                 ElementKind::Tuple, ElementKind::Data, ElementKind::Set}) {
    preludes.push_back(std::make_unique<Prelude>(kind));
  }
  // A law depends on its elements only by how they are compared, and whether they are boxed as
  // keys.
  for (const ElementKind kind : {ElementKind::Integer, ElementKind::Sequence, ElementKind::Set}) {
    preludes.push_back(std::make_unique<Prelude>(kind, Strategy::Deep));
  }
  for (const Strategy strategy : {Strategy::Shallow, Strategy::Unbounded}) {
    preludes.push_back(std::make_unique<Prelude>(ElementKind::Integer, strategy));
  }
  preludes.push_back(std::make_unique<Prelude>(ElementKind::Integer, Strategy::Deep, Topic::Bits));
  preludes.push_back(
      std::make_unique<Prelude>(ElementKind::Integer, Strategy::Algebraic, Topic::Typing));
  for (const ElementKind kind : {ElementKind::Sequence, ElementKind::Data}) {
    preludes.push_back(std::make_unique<Prelude>(kind, Strategy::Shallow, Topic::Order));
  }
  preludes.push_back(std::make_unique<Prelude>(ElementKind::Data, Strategy::Shallow, Topic::Sizes));
  preludes.push_back(
      std::make_unique<Prelude>(ElementKind::Integer, Strategy::Deep, Topic::Bounds));
  return preludes;
}

}  // namespace b17::goals
