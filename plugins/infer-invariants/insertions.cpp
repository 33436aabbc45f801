#include "insertions.hpp"

#include <algorithm>
#include <b17/kit/edits.hpp>
#include <b17/kit/spelling.hpp>
#include <cstdint>
#include <map>
#include <string_view>

namespace b17::infer {
namespace {

std::string_view source_of(Term term) { return term.tree().source()->text; }

bool is_infix(Term term) { return term.tree().spelling() == Spelling::Infix; }

// The child of the loop that a guess goes in front of. An invariant may need earlier ones to be
// defined: the author's need bounds, and a weakening may need the author's.
Term successor_of(const Guess& guess) {
  const Loop loop(guess.loop);
  if (guess.tier != Tier::Weakenings && !loop.invariants.empty()) {
    return loop.invariants.front().parent();
  }
  return loop.measure ? loop.measure.parent() : loop.body[0];
}

// Only commas, parentheses and comments can lie between it and the last term of the loop's head.
std::uint32_t opening_brace_of(Term loop) {
  std::size_t at = 0;
  for (std::size_t child = 1; child < loop.size() - Loop(loop).body.size(); ++child) {
    at = std::max<std::size_t>(at, loop[child].span().end);
  }
  const std::string_view text = source_of(loop);
  while (text.at(at) != '{') at = text.substr(at).starts_with("//") ? text.find('\n', at) : at + 1;
  return static_cast<std::uint32_t>(at);
}

// In infix text they all come last, since the bounds that the author's need are inferred there.
std::uint32_t offset_of(const Guess& guess) {
  return is_infix(guess.loop) ? opening_brace_of(guess.loop) : successor_of(guess).span().begin;
}

// The indexes of the guesses, by their offset.
std::map<std::uint32_t, std::vector<std::size_t>> by_place(const Guesses& guesses) {
  std::map<std::uint32_t, std::vector<std::size_t>> groups;
  for (std::size_t index = 0; index < guesses.size(); ++index) {
    groups[offset_of(guesses[index])].push_back(index);
  }
  return groups;
}

// For each index that must be given a name, by its offset, a guess that uses it.
std::map<std::uint32_t, const Guess*> by_unnamed_index(const Guesses& guesses) {
  std::map<std::uint32_t, const Guess*> users;
  for (const Guess& guess : guesses) {
    if (!guess.new_index.empty()) users.emplace(Loop(guess.loop).index.span().begin, &guess);
  }
  return users;
}

// A new line and the node's indentation if it starts a line, or else a space.
std::string separator_before(Term node) {
  const std::string_view before = source_of(node).substr(0, node.span().begin);
  const std::size_t last = before.find_last_not_of(" \t");
  return before[last] == '\n' ? std::string(before.substr(last)) : " ";
}

// Edits of infix text quote what they change, and two quotes could overlap. So there is one.
Edit infix_edit_for(const Guesses& guesses) {
  const Term loop = guesses.front().loop;
  const std::vector<Insertion> insertions = insertions_for(guesses);
  const std::uint32_t begin = insertions.front().splice.begin;
  Splice whole{begin, begin, {}};
  for (const auto& [splice, guess] : insertions) {
    whole.text += source_of(loop).substr(whole.end, splice.begin - whole.end);
    whole.text += splice.text;
    whole.end = splice.end;
  }
  return edit_for_splice(*loop.tree().source(), whole);
}

}  // namespace

std::string text_of(const Guess& guess) {
  return show(guess.invariant, guess.loop.tree().spelling());
}

std::vector<Insertion> insertions_for(const Guesses& guesses) {
  std::vector<Insertion> insertions;
  for (const auto& [offset, user] : by_unnamed_index(guesses)) {
    // In `for x in s` it has no text.
    const std::uint32_t end = Loop(user->loop).index.span().end;
    insertions.push_back({{offset, end, user->new_index + (end == offset ? ", " : "")}});
  }
  for (const auto& [offset, indexes] : by_place(guesses)) {
    const Term loop = guesses[indexes.front()].loop;
    if (is_infix(loop) && source_of(loop)[offset - 1] != ' ') {
      insertions.push_back({{offset, offset, " "}});
    }
    for (const std::size_t index : indexes) {
      insertions.push_back({{offset, offset, text_of(guesses[index]) + ' '}, index});
    }
  }
  std::ranges::stable_sort(insertions, {}, [](const Insertion& each) { return each.splice.begin; });
  return insertions;
}

std::vector<Edit> edits_for(const Guesses& guesses) {
  if (is_infix(guesses.front().loop)) return {infix_edit_for(guesses)};
  std::vector<Edit> edits;
  for (const auto& [offset, user] : by_unnamed_index(guesses)) {
    edits.push_back(replace_edit(Loop(user->loop).index, user->new_index));
  }
  for (const auto& [offset, indexes] : by_place(guesses)) {
    const Term successor = successor_of(guesses[indexes.front()]);
    std::string text;
    for (const std::size_t index : indexes) {
      if (!text.empty()) text += separator_before(successor);
      text += text_of(guesses[index]);
    }
    edits.push_back(add_edit(successor.parent(), successor.index_in_parent(), std::move(text)));
  }
  return edits;
}

}  // namespace b17::infer
