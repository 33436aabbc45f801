#include "draft.hpp"

#include <b17/kit/targets.hpp>
#include <functional>
#include <iterator>
#include <set>

#include "insertions.hpp"

namespace b17::infer {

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
  for (const auto& [splice, guess] : insertions_for(guesses_)) {
    text.append(original.text, copied, splice.begin - copied);
    copied = splice.end;
    const auto begin = static_cast<std::uint32_t>(text.size());
    text += splice.text;
    if (guess) places_[begin] = {static_cast<std::uint32_t>(text.size()), *guess};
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

}  // namespace b17::infer
