// Bool expressions as English statements.
#include <fmt/core.h>

#include <cstddef>

#include "b17/support/text.hpp"
#include "english/phrases.hpp"

namespace b17::spec {
namespace {

bool is_ordering(Kind kind) { return kind >= Kind::Less && kind <= Kind::GreaterEqual; }

// With `mirrored`, as said of the right operand.
std::string_view relation(Kind kind, bool mirrored) {
  if (kind == Kind::Less) return mirrored ? "greater than" : "less than";
  if (kind == Kind::Greater) return mirrored ? "less than" : "greater than";
  return (kind == Kind::LessEqual) == mirrored ? "at least" : "at most";
}

// Such as `0 <= k` and `k < n`.
bool is_range(Term lower, Term upper) {
  return is_ordering(lower.kind()) && is_ordering(upper.kind()) &&
         print(lower[2]) == print(upper[1]) && lower[2].kind() != Kind::Integer;
}

std::string pattern_phrase(Term pattern) {
  std::vector<std::string> names;
  for (const Term name : pattern.operands()) names.emplace_back(name.text());
  const std::string_view head = pattern.kind() == Kind::Pattern ? pattern[0].text() : "the tuple ";
  return names.empty() ? std::string(head) : fmt::format("{}({})", head, join(names, ", "));
}

}  // namespace

std::vector<Term> chain_of(Term term, Kind connective) {
  if (term.kind() != connective) return {term};
  std::vector<Term> links = chain_of(term[1], connective);
  for (const Term link : chain_of(term[2], connective)) links.push_back(link);
  return links;
}

Phrases::Phrase Phrases::claim(Term term) {
  const Kind kind = term.kind();
  if (kind >= Kind::Equal && kind <= Kind::GreaterEqual) return comparison(term);
  switch (kind) {
    case Kind::True:
      return {"true", Grip::Statement};
    case Kind::False:
      return {"false", Grip::Statement};
    case Kind::And:
    case Kind::Or:
      return chain(term);
    case Kind::Not:
      return negation(term[1]);
    case Kind::Implies:
      return {fmt::format("if {}, then {}", claim(term[1]).within(Grip::Chain),
                          claim(term[2]).within(Grip::Open)),
              Grip::Open};
    case Kind::If:
      return {fmt::format("if {}, then {}; otherwise {}", claim(term[1]).within(Grip::Chain),
                          claim(term[2]).within(Grip::Chain), claim(term[3]).within(Grip::Chain)),
              Grip::Cases};
    case Kind::Match:
      return cases(term, true);
    case Kind::Forall:
    case Kind::Exists:
      return quantifier(term);
    case Kind::Is:
      return {fmt::format("{} has the form {}", operand(term[2]), term[1].text()), Grip::Statement};
    case Kind::Contains: {
      const bool is_map = module_.type_of(term[1]).kind() == TypeKind::Map;
      return {fmt::format("{} {} {}", operand(term[1]), is_map ? "has the key" : "contains",
                          operand(term[2])),
              Grip::Statement};
    }
    default:
      return {operand(term) + (kind == Kind::Apply ? " holds" : " is true"), Grip::Statement};
  }
}

Phrases::Phrase Phrases::negation(Term term) {
  if (term.kind() == Kind::Variable) return {operand(term) + " is false", Grip::Statement};
  if (term.kind() == Kind::Apply) return {operand(term) + " does not hold", Grip::Statement};
  if (term.kind() == Kind::Contains && module_.type_of(term[1]).kind() != TypeKind::Map) {
    return {fmt::format("{} does not contain {}", operand(term[1]), operand(term[2])),
            Grip::Statement};
  }
  // It is open, or a following `and` could be read as part of what is denied.
  return {"it is false that " + claim(term).within(Grip::Statement), Grip::Open};
}

Phrases::Phrase Phrases::comparison(Term term) {
  const Kind kind = term.kind();
  if (is_ordering(kind)) {
    const bool mirrored = term[1].kind() == Kind::Integer && term[2].kind() != Kind::Integer;
    return {fmt::format("{} is {} {}", operand(term[mirrored ? 2 : 1]), relation(kind, mirrored),
                        operand(term[mirrored ? 1 : 2])),
            Grip::Statement};
  }
  if (module_.type_of(term[1]).kind() != TypeKind::Bool) {
    return {fmt::format("{} {} {}", operand(term[1]),
                        kind == Kind::Equal ? "equals" : "differs from", operand(term[2])),
            Grip::Statement};
  }
  return {fmt::format("{} {} {}", claim(term[1]).within(Grip::Statement),
                      kind == Kind::Equal ? "exactly when" : "exactly unless",
                      claim(term[2]).within(Grip::Statement)),
          Grip::Open};
}

Phrases::Phrase Phrases::chain(Term term) {
  const std::vector<Term> links = chain_of(term, term.kind());
  std::vector<std::string> parts;
  for (std::size_t at = 0; at < links.size(); ++at) {
    const Term link = links[at];
    if (term.kind() == Kind::Or || at + 1 == links.size() || !is_range(link, links[at + 1])) {
      parts.push_back(claim(link).within(Grip::Statement));
      continue;
    }
    const Term upper = links[++at];
    parts.push_back(fmt::format("{} is {} {} and {} {}", operand(link[2]),
                                relation(link.kind(), true), operand(link[1]),
                                relation(upper.kind(), false), operand(upper[2])));
  }
  return {join(parts, term.kind() == Kind::And ? " and " : " or "), Grip::Chain};
}

Phrases::Phrase Phrases::quantifier(Term term) {
  const bool is_universal = term.kind() == Kind::Forall;
  std::vector<std::string> binders;
  for (const Term binding : term[1].children()) {
    const Type type = module_.variable(binding[0]).type;
    std::string kind = type_phrase(type);
    if (type.kind() > TypeKind::Int) kind += " called";
    if (is_universal) kind.replace(0, kind.find(' '), "every");
    binders.push_back(fmt::format("{} {}", kind, binding[0].text()));
  }
  const std::string body = claim(term[2]).within(Grip::Open);
  return {is_universal ? fmt::format("for {}, {}", listed(binders), body)
                       : fmt::format("there is {} such that {}", listed(binders), body),
          Grip::Open};
}

Phrases::Phrase Phrases::cases(Term term, bool as_claims) {
  std::vector<std::string> arms;
  for (const Term arm : term.children(2)) {
    arms.push_back(fmt::format("when {} is {}, {}", arms.empty() ? operand(term[1]) : "it",
                               pattern_phrase(arm[1]),
                               (as_claims ? claim(arm[2]) : value(arm[2])).within(Grip::Chain)));
  }
  return {join(arms, "; "), Grip::Cases};
}

}  // namespace b17::spec
