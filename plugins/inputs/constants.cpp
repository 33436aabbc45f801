#include "constants.hpp"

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

}  // namespace

Constants::Constants(const Module& module, const Item& item) {
  std::set<std::int64_t> found = {0, 1};
  std::set<std::size_t> found_lengths;
  const auto note = [&](Term literal) {
    const Integer written = *Integer::parse(literal.text());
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
      if (term.kind() == Kind::Integer) note(term);
      if (term.kind() != Kind::Apply) return;
      const Item* callee = module.meaning(term).item;
      if (callee->kind == Kind::GhostFn && reached.insert(callee).second) {
        unread.push_back(callee->declaration);
      }
    });
  }
  numbers.assign(found.begin(), found.end());
  lengths.assign(found_lengths.begin(), found_lengths.end());
}

}  // namespace b17::inputs
