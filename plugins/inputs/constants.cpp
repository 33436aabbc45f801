#include "constants.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <unordered_set>

#include "b17/support/integer.hpp"
#include "b17/views.hpp"

namespace b17::inputs {
namespace {

constexpr std::int64_t kLongestLength = 1024;
constexpr std::int64_t kLongestCheapLength = 16;

// Whether a literal is the greater or the lesser side of a comparison.
bool is_side(Term literal, bool greater) {
  const Kind kind = literal.parent().kind();
  const bool rising = is_one_of(kind, Kind::Less, Kind::LessEqual);
  if (!rising && !is_one_of(kind, Kind::Greater, Kind::GreaterEqual)) return false;
  const view::Binary comparison(literal.parent());
  return literal == (rising == greater ? comparison.right : comparison.left);
}

// Of a literal, an end of a type, or an integer constant.
std::optional<Integer> number_of(const Module& module, Term term) {
  if (term.kind() == Kind::Integer) return Integer::parse(term.text());
  if (term.kind() == Kind::MinOf) return module.type_of(term).format().min();
  if (term.kind() == Kind::MaxOf) return module.type_of(term).format().max();
  return term.kind() == Kind::Apply ? module.meaning(term).item->constant : std::nullopt;
}

}  // namespace

Constants::Constants(const Module& module, const Item& item) {
  read_requires(module, item);
  if (module.subset() == Subset::Two) read_program(module, item);
}

void Constants::read_program(const Module& module, const Item& item) {
  std::set<Integer> found;
  std::set<std::string> found_texts;
  std::unordered_set<const Item*> reached = {&item};
  std::vector<const Item*> unread = {&item};
  const auto note = [&](Term term) {
    if (const auto number = number_of(module, term)) found.insert(*number);
    if (term.kind() == Kind::Text) found_texts.insert(string_value(view::Unary(term).operand));
    if (!is_one_of(term.kind(), Kind::Apply, Kind::Call)) return;
    const Item* callee = module.meaning(term).item;
    if (callee->origin != Origin::Core && reached.insert(callee).second) unread.push_back(callee);
  };
  while (!unread.empty()) {
    const Item& next = *unread.back();
    unread.pop_back();
    walk(next.declaration, note);
    if (next.def) walk(next.def, note);
  }
  literals.assign(found.begin(), found.end());
  texts.assign(found_texts.begin(), found_texts.end());
}

void Constants::read_requires(const Module& module, const Item& item) {
  std::set<std::int64_t> found = {0, 1};
  std::set<std::size_t> found_lengths;
  const auto note = [&](Term literal, const Integer& written) {
    // A recipe works in words, and a u64 takes the low bits of one.
    if (module.subset() == Subset::Two && written.bit_width() == 64) {
      found.insert(IntegerFormat().wrap(written).to_i64());
    }
    if (!written.fits_i64()) return;
    const std::int64_t number = written.to_i64();
    found.insert(number);
    // A limit such as 1000 vertices is met by short vectors too, and long ones are slow to judge.
    const std::int64_t longest = is_side(literal, true) ? kLongestCheapLength : kLongestLength;
    if (number <= 1 || number > longest) return;
    found_lengths.insert(static_cast<std::size_t>(number));
    if (is_side(literal, false)) found_lengths.insert(static_cast<std::size_t>(number + 1));
  };
  std::unordered_set<const Item*> reached;
  std::vector<Term> unread = item.preconditions;
  while (!unread.empty()) {
    const Term next = unread.back();
    unread.pop_back();
    walk(next, [&](Term term) {
      if (const auto number = number_of(module, term)) note(term, *number);
      if (term.kind() == Kind::Text) {
        found_lengths.insert(std::min<std::size_t>(string_value(term[1]).size(), kLongestLength));
      }
      if (term.kind() != Kind::Apply) return;
      const Item* callee = module.meaning(term).item;
      if (callee->kind != Kind::Data && !callee->constant && reached.insert(callee).second) {
        unread.push_back(callee->declaration);
      }
    });
  }
  numbers.assign(found.begin(), found.end());
  lengths.assign(found_lengths.begin(), found_lengths.end());
}

}  // namespace b17::inputs
