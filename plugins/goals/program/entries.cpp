// Reading a set or a map at a key. A quantifier fires on the terms that it holds, so under a binder
// `(contains (union a b) x)` must hold those of `a` and `b`: nothing else may mention the union.
#include "program/translator.hpp"

namespace b17::goals {
namespace {

// Past this the rest of a read is left to the axioms, which mean the same and can't blow up.
constexpr std::size_t kMaxUnfoldingsPerRead = 32;

}  // namespace

Formula Translator::entry(Formula collection, Formula key, const Scope& scope) {
  const Formula plain = collection[key];
  if (plain.is_ground() || unfoldings_ >= kMaxUnfoldingsPerRead) return plain;
  const bool is_outermost = unfoldings_ == 0;
  const Formula unfolded = unfolded_entry(collection, key, scope);
  if (is_outermost) unfoldings_ = 0;
  return unfolded.exists() ? unfolded : plain;
}

// No formula, if the collection is not made of others or by `iset-of`.
Formula Translator::unfolded_entry(Formula collection, Formula key, const Scope& scope) {
  if (collection.op() != smt::Op::Apply) return {};
  const auto defined = definitions_.constants.find(collection);
  if (defined != definitions_.constants.end() && collection[key].sort() == smt::kBool) {
    ++unfoldings_;
    // The two are equal. Either fires the quantifier, and a body may have no trigger of its own.
    return collection[key] || entry(defined->second, key, scope);
  }

  const auto function = collection.function();
  const Formulas arguments = collection.operands();
  if (const Builtin operation = theory_.meaning(function); is_pointwise(operation)) {
    ++unfoldings_;
    const Formula left = entry(arguments[0], key, scope);
    return combined_entry(operation, left, entry(arguments[1], key, scope));
  }

  const auto built = built_sets_.find(function);
  if (built == built_sets_.end()) return {};
  ++unfoldings_;
  const BuiltSet& set = built->second;
  Scope inside = set.scope;
  inside.level = scope.level;
  for (std::size_t i = 0; i < arguments.size(); ++i)
    inside.values[set.captured[i]->slot] = arguments[i];
  inside.values[set.build->member->slot] = key;
  const Formula typed = guard({set.build->member}, inside);
  return typed && value(*set.build->condition, inside);
}

}  // namespace b17::goals
