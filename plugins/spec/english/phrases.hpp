// Expressions and types in English, by rule. Parentheses stand wherever words could be grouped in
// two ways, so different formulas never read alike.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "b17/module.hpp"

namespace b17::spec {

// `a list of integers`.
std::string type_phrase(Type type);
// `a`, `a and b`, `a, b and c`.
std::string listed(const std::vector<std::string>& parts, std::string_view last_word = "and");
// The operands of nested `and`s, or of nested `or`s.
std::vector<Term> chain_of(Term term, Kind connective);

class Phrases {
 public:
  explicit Phrases(const Module& module) : module_(module) {}

  // A bool expression as something that is so: `k is less than n`.
  std::string statement(Term term) { return claim(term).text; }
  // Any expression as a noun phrase: `the length of a`.
  std::string noun_phrase(Term term) { return value(term).text; }
  // The conventions on which the phrases so far rely.
  const std::set<std::string_view>& notes() const { return notes_; }

 private:
  // How tightly a phrase binds, the tightest first.
  enum class Precedence : std::uint8_t {
    Atom,
    Product,
    Sum,
    Noun,
    Statement,
    Chain,
    Equivalence,
    Open,
    Cases
  };
  struct Phrase {
    std::string text;
    Precedence precedence = Precedence::Atom;
    std::string within(Precedence loosest) const {
      return precedence <= loosest ? text : "(" + text + ")";
    }
  };

  // sentences.cpp
  Phrase claim(Term term);
  Phrase negation(Term term);
  Phrase comparison(Term term);
  Phrase chain(Term term);
  Phrase quantifier(Term term);
  Phrase cases(Term term, bool as_claims);
  Phrase membership(Term term, bool is_denied);
  std::string pattern_phrase(Term term, bool is_whole);
  void note_order(Term comparison);

  // noun_phrases.cpp
  Phrase value(Term term);
  // `{0}` and so on in the pattern are the term's operands.
  Phrase noun(std::string_view pattern, Term term);
  Phrase literal(Term term, std::string_view empty, std::string_view pattern);
  Phrase sum(Term term);
  Phrase product(Term term);
  Phrase conditional(Term term);
  Phrase application(Term term);
  Phrase map_literal(Term term);
  Phrase built_list(Term term);
  Phrase set_comprehension(Term term);
  Phrase variable(Term term);
  Phrase slice(Term term);
  Phrase ranged_list(Term term);

  // bits.cpp
  Phrase on_bits(Term term);

  std::string atom(Term term) { return value(term).within(Precedence::Atom); }
  std::string operand(Term term) { return value(term).within(Precedence::Noun); }
  std::string operands(Terms terms);

  const Module& module_;
  std::set<std::string_view> notes_;
};

}  // namespace b17::spec
