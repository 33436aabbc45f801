#include "draft.hpp"

#include <fmt/core.h>

#include <b17/edits.hpp>
#include <b17/targets.hpp>
#include <functional>
#include <iterator>
#include <set>

namespace b17::infer {
namespace {

// The child of the loop that a guess goes in front of. An invariant may need earlier ones to be
// defined: the author's need bounds, and a weakening may need the author's.
Term successor_of(const Guess& guess) {
  return guess.tier == Tier::Weakenings ? guess.loop.find(Kind::Decreases) : guess.loop[2];
}

// The indexes of the guesses, by the offset of their successor.
std::map<std::uint32_t, std::vector<std::size_t>> by_place(const Guesses& guesses) {
  std::map<std::uint32_t, std::vector<std::size_t>> groups;
  for (std::size_t index = 0; index < guesses.size(); ++index) {
    groups[successor_of(guesses[index]).span().begin].push_back(index);
  }
  return groups;
}

std::string as_invariant(const Guess& guess) { return fmt::format("(invariant {})", guess.text); }

// A new line and the node's indentation if it starts a line, or else a space.
std::string separator_before(Term node) {
  const auto before = std::string_view(node.tree().source()->text).substr(0, node.span().begin);
  const std::size_t last = before.find_last_not_of(" \t");
  return before[last] == '\n' ? std::string(before.substr(last)) : " ";
}

}  // namespace

Draft::Draft(Pipeline& pipeline, const Module& original, Guesses guesses)
    : guesses_(std::move(guesses)) {
  while (true) {
    const Checked checked = check_variant(pipeline, original, write(*original.source()));
    module_ = checked.module;
    if (module_) return;
    std::set<std::size_t, std::greater<>> blamed;
    for (const Diagnostic& diagnostic : checked.diagnostics) {
      if (const auto guess = guess_at(diagnostic.span.begin)) blamed.insert(*guess);
    }
    if (blamed.empty()) return;
    for (const std::size_t index : blamed) {
      guesses_.erase(guesses_.begin() + static_cast<std::ptrdiff_t>(index));
    }
  }
}

std::string Draft::write(const Source& original) {
  places_.clear();
  std::string text;
  std::uint32_t copied = 0;
  for (const auto& [offset, indexes] : by_place(guesses_)) {
    text.append(original.text, copied, offset - copied);
    copied = offset;
    for (const std::size_t index : indexes) {
      const auto begin = static_cast<std::uint32_t>(text.size());
      text += as_invariant(guesses_[index]) + ' ';
      places_[begin] = {static_cast<std::uint32_t>(text.size()), index};
    }
  }
  return text.append(original.text, copied);
}

std::optional<std::size_t> Draft::guess_at(Term node) const {
  if (!node || &node.tree() != &module_->tree()) return std::nullopt;
  return guess_at(node.span().begin);
}

std::optional<std::size_t> Draft::guess_at(std::uint32_t offset) const {
  const auto next = places_.upper_bound(offset);
  if (next == places_.begin()) return std::nullopt;
  const auto [end, index] = std::prev(next)->second;
  return offset < end ? std::optional(index) : std::nullopt;
}

std::vector<Edit> edits_for(const Guesses& guesses) {
  std::vector<Edit> edits;
  for (const auto& [offset, indexes] : by_place(guesses)) {
    const Term successor = successor_of(guesses[indexes.front()]);
    std::string text;
    for (const std::size_t index : indexes) {
      if (!text.empty()) text += separator_before(successor);
      text += as_invariant(guesses[index]);
    }
    edits.push_back(add_edit(successor.parent(), successor.index_in_parent(), std::move(text)));
  }
  return edits;
}

}  // namespace b17::infer
