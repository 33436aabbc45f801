// Types, and expressions as English noun phrases.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstddef>

#include "b17/errors.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/support/text.hpp"
#include "b17/views.hpp"
#include "english/phrases.hpp"
#include "subject.hpp"

namespace b17::spec {
namespace {

constexpr std::string_view kPositions = "Positions count from 0.";
constexpr std::string_view kDivision =
    "Division rounds toward zero, and a remainder has the sign of the number divided.";
constexpr std::string_view kRank = "The rank of a value is how deeply data values nest inside it.";
constexpr std::string_view kSize =
    "The size of a value is 1 plus the sizes of its elements or fields.";
constexpr std::string_view kBitLength =
    "The bit length of a number is how many binary digits it has, which is about its logarithm, "
    "and 0 if it is not positive.";

// A form whose words are always the same. `{0}` and so on are its operands.
struct NounWording {
  Kind kind;
  std::string_view pattern;
  std::string_view note;
};

constexpr auto kNounWordings = std::to_array<NounWording>({
    {Kind::Repeat, "the list of {1} copies of {0}"},
    {Kind::SeqUpdate, "{0} with the element at position {1} set to {2}", kPositions},
    {Kind::Hash, "the hash of {0}"},
    {Kind::Divide, "{0} divided by {1}", kDivision},
    {Kind::Remainder, "the remainder of {0} divided by {1}", kDivision},
    {Kind::Neg, "the negative of {0}"},
    {Kind::Get, "part {1} of {0}", kPositions},
    {Kind::Len, "the length of {0}"},
    {Kind::Concat, "{0} followed by {1}"},
    {Kind::Last, "the last element of {0}"},
    {Kind::Multiset, "the multiset of the elements of {0}"},
    {Kind::Msum, "the multiset sum of {0} with {1}"},
    {Kind::Occurrences, "the number of times {1} occurs in {0}"},
    {Kind::Size, "the size of {0}", kSize},
    {Kind::BitLength, "the bit length of {0}", kBitLength},
    {Kind::Rank, "the rank of {0}", kRank},
    {Kind::Diff, "{0} without the members of {1}"},
    {Kind::Inter, "the intersection of {0} with {1}"},
    {Kind::Update, "{0} with the key {1} set to {2}"},
    {Kind::Lookup, "the value of {0} at the key {1}"},
});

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
    case TypeKind::Sized:
      return fmt::format("{}-bit {}integer{}", type.format().bits,
                         type.format().is_signed ? "" : "unsigned ", s);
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
      return fmt::format("{} value{}{}", type.data().written_name, s,
                         type.arguments().empty() ? "" : " over (" + each() + ")");
    case TypeKind::Parameter:
      return fmt::format("value{} of type {}", s, type.data().parameters[type.parameter_index()]);
    case TypeKind::Vec:
    case TypeKind::Slice:
    case TypeKind::Seq:
      return fmt::format("list{} of {}", s, type_noun(type.element(), true));
    case TypeKind::Open:
    case TypeKind::Invalid:
      break;
  }
  throw Fault("a checked module holds a type that is not settled");
}

}  // namespace

std::string type_phrase(Type type) {
  const std::string noun = type_noun(type, false);
  return (std::string_view("aeioAEIO8").find(noun[0]) == std::string_view::npos ? "a " : "an ") +
         noun;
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
  const Terms parts = term.operands();
  const auto at = [&](std::size_t index) { return index < parts.size() ? atom(parts[index]) : ""; };
  return {fmt::format(fmt::runtime(pattern), at(0), at(1), at(2)), Precedence::Noun};
}

Phrases::Phrase Phrases::literal(Term term, std::string_view empty, std::string_view pattern) {
  if (term.operands().empty()) return {std::string(empty), Precedence::Noun};
  return {fmt::format(fmt::runtime(pattern), operands(term.operands())), Precedence::Noun};
}

Phrases::Phrase Phrases::map_literal(Term term) {
  std::vector<std::string> entries;
  for (const Term operand : term.operands()) {
    const view::MapEntry entry(operand);
    entries.push_back(fmt::format("{} to {}", atom(entry.key), atom(entry.value)));
  }
  if (entries.size() > 1) notes_.insert("Where a map lists a key twice, the later entry counts.");
  return {entries.empty() ? "the empty map" : "the map {" + join(entries, ", ") + "}",
          Precedence::Noun};
}

Phrases::Phrase Phrases::built_list(Term term) {
  const view::SeqBuild list(term);
  notes_.insert(kPositions);
  return {fmt::format("the list of {} elements that has at each position {} the value {}",
                      atom(list.count), list.binder.text(), atom(list.body)),
          Precedence::Noun};
}

Phrases::Phrase Phrases::ranged_list(Term term) {
  const view::SeqOver list(term);
  const view::Range range(list.range);
  return {fmt::format("the list of {} for each {} from {} up to {} {}", atom(list.body),
                      list.binder.text(), atom(range.from),
                      range.is_closed ? "and including" : "but not including", atom(range.to)),
          Precedence::Open};
}

Phrases::Phrase Phrases::slice(Term term) {
  const view::Slice part(term);
  if (!part.from && !part.to) return value(part.subject);
  notes_.insert(kPositions);
  std::string text = "the elements of " + atom(part.subject);
  if (part.from) text += " from position " + atom(part.from);
  text += part.to ? " up to but not including position " + atom(part.to) : " on";
  return {text, Precedence::Noun};
}

// Only an `ensures` or a `cost` can mean either value of a `&mut` parameter.
Phrases::Phrase Phrases::variable(Term term) {
  const std::string name(term.text());
  Term clause = term;
  while (clause && !is_one_of(clause.kind(), Kind::Ensures, Kind::Cost)) clause = clause.parent();
  if (!clause || module_.variable(term).holding != Holding::Lent) return {name};
  return {(is_final_value(module_, term) ? "the final " : "the initial ") + name, Precedence::Noun};
}

Phrases::Phrase Phrases::set_comprehension(Term term) {
  const view::Quantifier set(term);
  const Term binder = view::Binding(set.bindings.back()).name;
  return {fmt::format("the set of all {} {} for which {}",
                      type_noun(module_.variable(binder).type, true), binder.text(),
                      claim(set.body).within(Precedence::Statement)),
          Precedence::Open};
}

Phrases::Phrase Phrases::sum(Term term) {
  const view::Binary sides(term);
  return {fmt::format("{} {} {}", value(sides.left).within(Precedence::Sum), keyword(term.kind()),
                      value(sides.right).within(Precedence::Product)),
          Precedence::Sum};
}

Phrases::Phrase Phrases::product(Term term) {
  const view::Binary sides(term);
  return {fmt::format("{} * {}", value(sides.left).within(Precedence::Product), atom(sides.right)),
          Precedence::Product};
}

Phrases::Phrase Phrases::conditional(Term term) {
  const view::If choice(term);
  return {fmt::format("{} if {}, and otherwise {}", operand(choice.then),
                      claim(choice.condition).within(Precedence::Chain),
                      value(choice.otherwise).within(Precedence::Open)),
          Precedence::Open};
}

Phrases::Phrase Phrases::application(Term term) {
  const view::Call call(term);
  // Another module's definition writes its names as that module knows them.
  const Item& callee = *module_.meaning(term).item;
  const std::string_view name =
      callee.kind == Kind::Data ? call.callee.text() : callee.written_name;
  if (call.arguments.empty()) return {std::string(name)};
  return {fmt::format("{}({})", name, operands(call.arguments))};
}

Phrases::Phrase Phrases::value(Term term) {
  const auto* wording = std::ranges::find(kNounWordings, term.kind(), &NounWording::kind);
  if (wording != kNounWordings.end()) {
    if (!wording->note.empty()) notes_.insert(wording->note);
    return noun(wording->pattern, term);
  }
  const auto counts_one = [&] { return view::Binary(term).right.text() == "1"; };
  switch (as_expression(term.kind())) {
    case ExpressionKind::Integer:
      return {show(term)};
    case ExpressionKind::True:
    case ExpressionKind::False:
      return {std::string(term.text())};
    case ExpressionKind::Variable:
      return variable(term);
    case ExpressionKind::Old:
    case ExpressionKind::Clone:
    case ExpressionKind::Borrow:
      return value(view::Unary(term).operand);
    case ExpressionKind::MinOf:
      return {module_.type_of(term).format().min().str()};
    case ExpressionKind::MaxOf:
      return {module_.type_of(term).format().max().str()};
    case ExpressionKind::Text:
      return {"the bytes of " + string_literal(string_value(view::Unary(term).operand)),
              Precedence::Noun};
    case ExpressionKind::SeqOver:
      return ranged_list(term);
    case ExpressionKind::Slice:
      return slice(term);
    case ExpressionKind::Iff:
    case ExpressionKind::In:
    case ExpressionKind::Equal:
    case ExpressionKind::NotEqual:
    case ExpressionKind::Less:
    case ExpressionKind::LessEqual:
    case ExpressionKind::Greater:
    case ExpressionKind::GreaterEqual:
    case ExpressionKind::And:
    case ExpressionKind::Or:
    case ExpressionKind::Implies:
    case ExpressionKind::Not:
    case ExpressionKind::Is:
    case ExpressionKind::Forall:
    case ExpressionKind::Exists:
    case ExpressionKind::Contains:
      return {"whether " + claim(term).within(Precedence::Statement), Precedence::Open};
    case ExpressionKind::Add:
    case ExpressionKind::Subtract:
      return sum(term);
    case ExpressionKind::Multiply:
      return product(term);
    case ExpressionKind::If:
      return conditional(term);
    case ExpressionKind::Match:
      return cases(term, false);
    case ExpressionKind::Idx: {
      const view::Projection element(term);
      notes_.insert(kPositions);
      return {fmt::format("{}[{}]", atom(element.subject), noun_phrase(element.selector))};
    }
    case ExpressionKind::Field: {
      const view::Projection field(term);
      return {fmt::format("{}.{}", atom(field.subject), field.selector.text())};
    }
    case ExpressionKind::Tuple:
      return {fmt::format("the tuple ({})", operands(term.operands())), Precedence::Noun};
    case ExpressionKind::Apply:
      return application(term);
    case ExpressionKind::VecNew:
    case ExpressionKind::VecLit:
    case ExpressionKind::SeqLit:
      return literal(term, "the empty list", "the list [{}]");
    case ExpressionKind::IsetLit:
      return literal(term, "the empty set", "the set {{{}}}");
    case ExpressionKind::MapLit:
      return map_literal(term);
    case ExpressionKind::SeqBuild:
      return built_list(term);
    case ExpressionKind::IsetOf:
      return set_comprehension(term);
    case ExpressionKind::Take:
      return noun(
          counts_one() ? "the list of the first element of {0}" : "the first {1} elements of {0}",
          term);
    case ExpressionKind::Drop:
      return noun(counts_one() ? "all but the first element of {0}"
                               : "all but the first {1} elements of {0}",
                  term);
    case ExpressionKind::Union:
      return noun(module_.type_of(term).kind() == TypeKind::Map ? "{0} overridden by {1}"
                                                                : "the union of {0} with {1}",
                  term);
    default:
      return on_bits(term);
  }
}

}  // namespace b17::spec
