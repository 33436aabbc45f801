// Types, and expressions as English noun phrases.
#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <map>

#include "b17/support/text.hpp"
#include "english/phrases.hpp"

namespace b17::spec {
namespace {

constexpr std::string_view kPositions = "Positions count from 0.";
constexpr std::string_view kDivision =
    "Division rounds toward zero, and a remainder has the sign of the number divided.";
constexpr std::string_view kRank = "The rank of a value is how deeply data values nest inside it.";

// `{0}` and so on are the operands.
const std::map<Kind, std::string_view> kNouns = {
    {Kind::Divide, "{0} divided by {1}"},
    {Kind::Remainder, "the remainder of {0} divided by {1}"},
    {Kind::Len, "the length of {0}"},
    {Kind::Take, "the first {1} elements of {0}"},
    {Kind::Drop, "all but the first {1} elements of {0}"},
    {Kind::Concat, "{0} followed by {1}"},
    {Kind::Last, "the last element of {0}"},
    {Kind::Multiset, "the multiset of the elements of {0}"},
    {Kind::Msum, "the multiset sum of {0} with {1}"},
    {Kind::Occurrences, "the number of times {1} occurs in {0}"},
    {Kind::Rank, "the rank of {0}"},
    {Kind::Get, "part {1} of {0}"},
    {Kind::Union, "the union of {0} with {1}"},
    {Kind::Diff, "{0} without the members of {1}"},
    {Kind::Inter, "the intersection of {0} with {1}"},
    {Kind::Update, "{0} with the key {1} set to {2}"},
    {Kind::Lookup, "the value of {0} at the key {1}"},
};

std::string type_noun(Type type, bool plural) {
  const std::string_view s = plural ? "s" : "";
  const auto each = [&] {
    std::vector<std::string> parts;
    for (const Type part : type.arguments()) parts.push_back(type_phrase(part));
    return join(parts, ", ");
  };
  switch (type.kind()) {
    case TypeKind::Bool:
      return fmt::format("truth value{}", s);
    case TypeKind::I64:
      return fmt::format("64-bit integer{}", s);
    case TypeKind::Int:
      return fmt::format("integer{}", s);
    case TypeKind::Multiset:
      return fmt::format("multiset{} of {}", s, type_noun(type.element(), true));
    case TypeKind::Iset:
      return fmt::format("set{} of {}", s, type_noun(type.element(), true));
    case TypeKind::Map:
      return fmt::format("finite map{} from {} to {}", s, type_noun(type.arguments()[0], true),
                         type_noun(type.arguments()[1], true));
    case TypeKind::Tuple: {
      const std::size_t size = type.arguments().size();
      const bool is_uniform =
          std::ranges::count(type.arguments(), type.element()) == std::ssize(type.arguments());
      if (!is_uniform || size > 3) return fmt::format("tuple{} of ({})", s, each());
      return fmt::format("{}{} of {}", size == 2 ? "pair" : "triple", s,
                         type_noun(type.element(), true));
    }
    case TypeKind::Data:
      return fmt::format("{} value{}{}", type.data().name, s,
                         type.arguments().empty() ? "" : " over (" + each() + ")");
    case TypeKind::Parameter:
      return fmt::format("value{} of type {}", s, type.data().parameters[type.parameter_index()]);
    default:
      return fmt::format("list{} of {}", s, type_noun(type.element(), true));
  }
}

bool is_said_as_claim(Kind kind) {
  return (kind >= Kind::Equal && kind <= Kind::Not) || kind == Kind::Is || kind == Kind::Forall ||
         kind == Kind::Exists || kind == Kind::Contains;
}

}  // namespace

std::string type_phrase(Type type) {
  const std::string noun = type_noun(type, false);
  return (std::string_view("aeio").find(noun[0]) == std::string_view::npos ? "a " : "an ") + noun;
}

std::string listed(const std::vector<std::string>& parts, std::string_view last_word) {
  if (parts.size() < 2) return join(parts, "");
  return fmt::format("{} {} {}", join({parts.begin(), parts.end() - 1}, ", "), last_word,
                     parts.back());
}

std::string Phrases::operands(Terms terms) {
  std::vector<std::string> parts;
  for (const Term term : terms) parts.push_back(operand(term));
  return join(parts, ", ");
}

Phrases::Phrase Phrases::noun(std::string_view pattern, Term term) {
  const Kind kind = term.kind();
  if (kind == Kind::Divide || kind == Kind::Remainder) notes_.insert(kDivision);
  if (kind == Kind::Get) notes_.insert(kPositions);
  if (kind == Kind::Rank) notes_.insert(kRank);
  if (kind == Kind::Union && module_.type_of(term).kind() == TypeKind::Map) {
    pattern = "{0} overridden by {1}";
  }
  if ((kind == Kind::Take || kind == Kind::Drop) && term[2].text() == "1") {
    pattern = kind == Kind::Take ? "the list of the first element of {0}"
                                 : "all but the first element of {0}";
  }
  const auto at = [&](std::size_t index) { return index < term.size() ? atom(term[index]) : ""; };
  return {fmt::format(fmt::runtime(pattern), at(1), at(2), at(3)), Grip::Noun};
}

Phrases::Phrase Phrases::collection(Term term) {
  if (term.kind() == Kind::SeqBuild) {
    notes_.insert(kPositions);
    return {fmt::format("the list of {} elements that has at each position {} the value {}",
                        atom(term[1]), term[2][1][0].text(), atom(term[2][2])),
            Grip::Noun};
  }
  if (term.kind() == Kind::IsetOf) {
    const Term binder = term[1][0][0];
    return {fmt::format("the set of all {} {} for which {}",
                        type_noun(module_.variable(binder).type, true), binder.text(),
                        claim(term[2]).within(Grip::Statement)),
            Grip::Open};
  }
  if (term.kind() == Kind::MapLit) {
    std::vector<std::string> entries;
    for (const Term entry : term.operands()) {
      entries.push_back(fmt::format("{} to {}", atom(entry[0]), atom(entry[1])));
    }
    if (entries.size() > 1) notes_.insert("Where a map lists a key twice, the later entry counts.");
    return {entries.empty() ? "the empty map" : "the map {" + join(entries, ", ") + "}",
            Grip::Noun};
  }
  const bool is_set = term.kind() == Kind::IsetLit;
  if (term.size() == 1) return {is_set ? "the empty set" : "the empty list", Grip::Noun};
  const std::string members = operands(term.operands());
  return {is_set ? "the set {" + members + "}" : "the list [" + members + "]", Grip::Noun};
}

Phrases::Phrase Phrases::value(Term term) {
  const Kind kind = term.kind();
  if (term.is_atom()) return {std::string(term.text())};
  if (is_said_as_claim(kind)) return {"whether " + claim(term).within(Grip::Statement), Grip::Open};
  if (const auto known = kNouns.find(kind); known != kNouns.end()) return noun(known->second, term);
  switch (kind) {
    case Kind::Add:
    case Kind::Subtract:
      return {fmt::format("{} {} {}", value(term[1]).within(Grip::Sum), keyword(kind),
                          value(term[2]).within(Grip::Product)),
              Grip::Sum};
    case Kind::Multiply:
      return {fmt::format("{} * {}", value(term[1]).within(Grip::Product), atom(term[2])),
              Grip::Product};
    case Kind::Neg:
      return {"the negative of " + atom(term[1]), Grip::Noun};
    case Kind::If:
      return {fmt::format("{} if {}, and otherwise {}", operand(term[2]),
                          claim(term[1]).within(Grip::Chain), value(term[3]).within(Grip::Open)),
              Grip::Open};
    case Kind::Match:
      return cases(term, false);
    case Kind::Idx:
      notes_.insert(kPositions);
      return {fmt::format("{}[{}]", atom(term[1]), thing(term[2]))};
    case Kind::Field:
      return {fmt::format("{}.{}", atom(term[1]), term[2].text())};
    case Kind::Tuple:
      return {fmt::format("the tuple ({})", operands(term.operands())), Grip::Noun};
    case Kind::Apply:
      if (term.size() == 1) return {std::string(term[0].text())};
      return {fmt::format("{}({})", term[0].text(), operands(term.operands()))};
    default:
      return collection(term);
  }
}

}  // namespace b17::spec
