// Bool expressions as English statements.
#include <fmt/core.h>

#include <cstddef>
#include <utility>

#include "b17/kit/spelling.hpp"
#include "b17/support/text.hpp"
#include "b17/views.hpp"
#include "english/phrases.hpp"

namespace b17::spec {
namespace {

constexpr std::string_view kOrder =
    "Values other than numbers are ordered by structure: false before true; lists and tuples as in "
    "a dictionary, a prefix first; data values by their forms as declared, and then by their "
    "fields.";
constexpr std::string_view kFirstCase = "Where several cases fit, the first one counts.";
constexpr std::string_view kAnyPart = "Inside a form, _ stands for any value.";

bool is_ordering(Kind kind) {
  return is_one_of(kind, Kind::Less, Kind::LessEqual, Kind::Greater, Kind::GreaterEqual);
}

// With `mirrored`, as said of the right operand.
std::string_view relation(Kind kind, bool mirrored) {
  if (kind == Kind::Less) return mirrored ? "greater than" : "less than";
  if (kind == Kind::Greater) return mirrored ? "less than" : "greater than";
  return (kind == Kind::LessEqual) == mirrored ? "at least" : "at most";
}

// Such as `0 <= k` and `k < n`.
bool is_range(Term lower, Term upper) {
  if (!is_ordering(lower.kind()) || !is_ordering(upper.kind())) return false;
  const Term middle = view::Binary(lower).right;
  return middle.kind() != Kind::Integer && print(middle) == print(view::Binary(upper).left);
}

}  // namespace

std::vector<Term> chain_of(Term term, Kind connective) {
  if (term.kind() != connective) return {term};
  const view::Binary sides(term);
  std::vector<Term> links = chain_of(sides.left, connective);
  for (const Term link : chain_of(sides.right, connective)) links.push_back(link);
  return links;
}

Phrases::Phrase Phrases::claim(Term term) {
  switch (as_expression(term.kind())) {
    case ExpressionKind::True:
      return {"true", Precedence::Statement};
    case ExpressionKind::False:
      return {"false", Precedence::Statement};
    case ExpressionKind::Equal:
    case ExpressionKind::NotEqual:
    case ExpressionKind::Less:
    case ExpressionKind::LessEqual:
    case ExpressionKind::Greater:
    case ExpressionKind::GreaterEqual:
    case ExpressionKind::Iff:
      return comparison(term);
    case ExpressionKind::Old:
    case ExpressionKind::Clone:
    case ExpressionKind::Borrow:
      return claim(view::Unary(term).operand);
    case ExpressionKind::And:
    case ExpressionKind::Or:
      return chain(term);
    case ExpressionKind::Not:
      return negation(view::Unary(term).operand);
    case ExpressionKind::Implies: {
      const view::Binary sides(term);
      const Phrase condition = claim(sides.left);
      const Phrase consequence = claim(sides.right);
      // "If a, then b exactly when c" could also make the whole `if` one side of the equivalence.
      const Precedence loosest =
          consequence.precedence == Precedence::Equivalence ? Precedence::Chain : Precedence::Open;
      return {fmt::format("if {}, then {}", condition.within(Precedence::Chain),
                          consequence.within(loosest)),
              Precedence::Open};
    }
    case ExpressionKind::If: {
      const view::If choice(term);
      return {fmt::format("if {}, then {}; otherwise {}",
                          claim(choice.condition).within(Precedence::Chain),
                          claim(choice.then).within(Precedence::Chain),
                          claim(choice.otherwise).within(Precedence::Chain)),
              Precedence::Cases};
    }
    case ExpressionKind::Match:
      return cases(term, true);
    case ExpressionKind::Forall:
    case ExpressionKind::Exists:
      return quantifier(term);
    case ExpressionKind::Is: {
      const view::Is test(term);
      return {fmt::format("{} has the form {}", operand(test.subject), test.constructor.text()),
              Precedence::Statement};
    }
    case ExpressionKind::Contains:
    case ExpressionKind::In:
      return membership(term, false);
    case ExpressionKind::Apply:
      return {operand(term) + " holds", Precedence::Statement};
    default:
      return {operand(term) + " is true", Precedence::Statement};
  }
}

Phrases::Phrase Phrases::negation(Term term) {
  if (term.kind() == Kind::Variable) return {operand(term) + " is false", Precedence::Statement};
  if (term.kind() == Kind::Apply) return {operand(term) + " does not hold", Precedence::Statement};
  if (term.kind() == Kind::In ||
      (term.kind() == Kind::Contains && module_.type_of(term[1]).kind() != TypeKind::Map)) {
    return membership(term, true);
  }
  // It is open, or a following `and` could be read as part of what is denied.
  return {"it is false that " + claim(term).within(Precedence::Statement), Precedence::Open};
}

Phrases::Phrase Phrases::membership(Term term, bool is_denied) {
  auto [whole, member] = view::Binary(term);
  if (term.kind() == Kind::In) std::swap(whole, member);
  const bool is_map = module_.type_of(whole).kind() == TypeKind::Map;
  const char* has = is_map ? "has the key" : "contains";
  return {fmt::format("{} {} {}", operand(whole), is_denied ? "does not contain" : has,
                      operand(member)),
          Precedence::Statement};
}

void Phrases::note_order(Term comparison) {
  if (!module_.type_of(view::Binary(comparison).left).is_integer()) notes_.insert(kOrder);
}

Phrases::Phrase Phrases::comparison(Term term) {
  const Kind kind = term.kind();
  const auto [left, right] = view::Binary(term);
  if (is_ordering(kind)) {
    note_order(term);
    const bool mirrored = left.kind() == Kind::Integer && right.kind() != Kind::Integer;
    return {fmt::format("{} is {} {}", operand(mirrored ? right : left), relation(kind, mirrored),
                        operand(mirrored ? left : right)),
            Precedence::Statement};
  }
  if (module_.type_of(left).kind() != TypeKind::Bool) {
    return {fmt::format("{} {} {}", operand(left), kind == Kind::Equal ? "equals" : "differs from",
                        operand(right)),
            Precedence::Statement};
  }
  return {fmt::format("{} {} {}", claim(left).within(Precedence::Statement),
                      kind != Kind::NotEqual ? "exactly when" : "exactly unless",
                      claim(right).within(Precedence::Statement)),
          Precedence::Equivalence};
}

Phrases::Phrase Phrases::chain(Term term) {
  const std::vector<Term> links = chain_of(term, term.kind());
  std::vector<std::string> parts;
  for (std::size_t at = 0; at < links.size(); ++at) {
    const Term link = links[at];
    if (term.kind() == Kind::Or || at + 1 == links.size() || !is_range(link, links[at + 1])) {
      parts.push_back(claim(link).within(Precedence::Statement));
      continue;
    }
    const Term upper = links[++at];
    note_order(link);
    parts.push_back(fmt::format("{} is {} {} and {} {}", operand(view::Binary(link).right),
                                relation(link.kind(), true), operand(view::Binary(link).left),
                                relation(upper.kind(), false), operand(view::Binary(upper).right)));
  }
  return {join(parts, term.kind() == Kind::And ? " and " : " or "), Precedence::Chain};
}

Phrases::Phrase Phrases::quantifier(Term term) {
  const bool is_universal = term.kind() == Kind::Forall;
  std::vector<std::string> binders;
  const view::Quantifier quantified(term);
  for (const Term binding : quantified.bindings.children()) {
    const Term name = view::Binding(binding).name;
    const Type type = module_.variable(name).type;
    std::string kind = type_phrase(type);
    if (!type.is_scalar()) kind += " called";
    if (is_universal) kind.replace(0, kind.find(' '), "every");
    binders.push_back(fmt::format("{} {}", kind, name.text()));
  }
  const std::string body = claim(quantified.body).within(Precedence::Open);
  return {is_universal ? fmt::format("for {}, {}", listed(binders), body)
                       : fmt::format("there is {} such that {}", listed(binders), body),
          Precedence::Open};
}

std::string Phrases::pattern_phrase(Term term, bool is_whole) {
  if (term.kind() == Kind::Wildcard && !is_whole) notes_.insert(kAnyPart);
  if (is_whole && term.kind() == Kind::Wildcard) return "anything else";
  if (is_whole && term.kind() == Kind::Name) return fmt::format("any other value {}", term.text());
  if (term.is_atom()) return term.kind() == Kind::Integer ? show(term) : std::string(term.text());
  const view::Pattern pattern(term);
  std::vector<std::string> parts;
  for (const Term part : pattern.names) {
    // Arms that look inside a field may overlap.
    if (part.kind() != Kind::Name && part.kind() != Kind::Wildcard) notes_.insert(kFirstCase);
    parts.push_back(pattern_phrase(part, false));
  }
  const std::string_view head =
      term.kind() == Kind::Pattern ? pattern.constructor.text() : "the tuple ";
  return parts.empty() ? std::string(head) : fmt::format("{}({})", head, join(parts, ", "));
}

Phrases::Phrase Phrases::cases(Term term, bool as_claims) {
  std::vector<std::string> arms;
  const view::Match match(term);
  if (const view::Case only(match.arms[0]); only.pattern.kind() == Kind::Name) {
    return {fmt::format("with {} standing for {}, {}", only.pattern.text(), operand(match.subject),
                        (as_claims ? claim(only.body) : value(only.body)).within(Precedence::Open)),
            Precedence::Open};
  }
  for (const Term each : match.arms) {
    const view::Case arm(each);
    arms.push_back(
        fmt::format("when {} is {}, {}", arms.empty() ? operand(match.subject) : "it",
                    pattern_phrase(arm.pattern, true),
                    (as_claims ? claim(arm.body) : value(arm.body)).within(Precedence::Chain)));
  }
  return {join(arms, "; "), Precedence::Cases};
}

}  // namespace b17::spec
