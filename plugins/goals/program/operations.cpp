// The forms that evaluate all their operands. Each function gives no formula for another's forms.
#include "program/translator.hpp"

namespace b17::goals {

Formulas Translator::operands_of(Term term, Scope& scope) {
  switch (term.kind()) {
    case Kind::Is:
      return {value(term[2], scope)};
    case Kind::Field:
    case Kind::Get:
      return {value(term[1], scope)};
    case Kind::MapLit: {
      Formulas keys_and_values;
      for (const Term entry : term.operands()) {
        keys_and_values.push_back(value(entry[0], scope));
        keys_and_values.push_back(value(entry[1], scope));
      }
      return keys_and_values;
    }
    default:
      return values(term.operands(), scope);
  }
}

Formula Translator::scalar_operation(Term term, const Formulas& operands) {
  if (operands.empty()) return {};
  const Formula a = operands.front();
  const Formula b = operands.back();
  switch (term.kind()) {
    case Kind::Add:
      return a + b;
    case Kind::Subtract:
      return a - b;
    case Kind::Multiply:
      return a * b;
    case Kind::Divide:
      return theory_.quotient(a, b);
    case Kind::Remainder:
      return theory_.remainder(a, b);
    case Kind::Equal:
      return theory_.same(a, b);
    case Kind::NotEqual:
      return !theory_.same(a, b);
    case Kind::Less:
      return a < b;
    case Kind::LessEqual:
      return a <= b;
    case Kind::Greater:
      return b < a;
    case Kind::GreaterEqual:
      return b <= a;
    case Kind::Not:
      return !a;
    case Kind::Neg:
      return -a;
    default:
      return {};
  }
}

Formula Translator::sequence_operation(Term term, const Formulas& operands) {
  if (term.kind() == Kind::VecNew || term.kind() == Kind::SeqLit) {
    const SequenceSymbols& symbols = theory_.sequences(theory_.sort(module_.type_of(term)));
    Formula literal = operands.empty() ? symbols.empty() : symbols.unit(operands.front());
    for (std::size_t i = 1; i < operands.size(); ++i)
      literal = theory_.append(literal, operands[i]);
    return literal;
  }
  if (operands.empty() || !theory_.is_sequence(operands.front().sort())) return {};
  const Formula s = operands.front();
  const Formula other = operands.back();
  const SequenceSymbols& symbols = theory_.sequences(s.sort());
  switch (term.kind()) {
    case Kind::Len:
      return symbols.length(s);
    case Kind::Idx:
      return symbols.element(s, other);
    case Kind::Last:
      return symbols.element(s, symbols.length(s) - 1);
    case Kind::Take:
      return symbols.take(s, other);
    case Kind::Drop:
      return symbols.drop(s, other);
    case Kind::Concat:
      return symbols.concat(s, other);
    case Kind::Contains:
      return symbols.contains(s, other);
    case Kind::Multiset:
      return theory_.counts(s);
    case Kind::Occurrences:
      return theory_.counts(s)[other];
    default:
      return {};
  }
}

Formula Translator::collection_operation(Term term, const Formulas& operands, const Scope& scope) {
  const auto symbols = [&] { return theory_.collections(theory_.sort(module_.type_of(term))); };
  const auto with_entry = [&](Formula map, Formula key, Formula held) {
    return theory_.put(map, key,
                       theory_.construct(theory_.entry_sort(held.sort()), kPresent, {held}));
  };
  switch (term.kind()) {
    case Kind::IsetLit: {
      Formula set = symbols().blank();
      for (const Formula member : operands) set = theory_.put(set, member, theory_.truth(true));
      return set;
    }
    case Kind::MapLit: {
      Formula map = symbols().blank();
      for (std::size_t i = 0; i < operands.size(); i += 2)
        map = with_entry(map, operands[i], operands[i + 1]);
      return map;
    }
    case Kind::Msum:
    case Kind::Union:
      return symbols().merge.apply(operands);
    case Kind::Inter:
      return symbols().intersection.apply(operands);
    case Kind::Diff:
      return symbols().difference.apply(operands);
    case Kind::Update:
      return with_entry(operands[0], operands[1], operands[2]);
    case Kind::Lookup:
      return entry(operands[0], operands[1], scope).field(kPresent, 0);
    case Kind::Contains: {
      const Formula found = entry(operands[0], operands[1], scope);
      return found.sort() == smt::kBool ? found : found.has_constructor(kPresent);
    }
    default:
      return {};
  }
}

Formula Translator::data_operation(Term term, const Formulas& operands, const Scope& scope) {
  const Meaning& meaning = module_.meaning(term);
  switch (term.kind()) {
    case Kind::Apply:
      if (meaning.item->kind == Kind::GhostFn) return apply(*meaning.item, operands, scope);
      return theory_.construct(theory_.sort(meaning.type), meaning.constructor, operands);
    case Kind::Tuple:
      return theory_.construct(theory_.sort(meaning.type), 0, operands);
    case Kind::Is:
      return operands[0].has_constructor(meaning.constructor);
    case Kind::Field:
      return operands[0].field(meaning.constructor, meaning.field);
    case Kind::Get:
      return operands[0].field(0, meaning.field);
    case Kind::Rank:
      return theory_.rank(module_.type_of(term[1]), operands[0]);
    default:
      return {};
  }
}

}  // namespace b17::goals
