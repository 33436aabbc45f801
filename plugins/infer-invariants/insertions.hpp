// Where guesses go in their author's text, in either spelling.
#pragma once

#include <b17/diagnostics.hpp>
#include <b17/source.hpp>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "guesses.hpp"

namespace b17::infer {

// The whole clause, in the spelling of its loop.
std::string text_of(const Guess& guess);

struct Insertion {
  Splice splice;
  std::optional<std::size_t> guess;  // none where it names an index that the guesses use
};
// In source order. They add no line.
std::vector<Insertion> insertions_for(const Guesses& guesses);

// Edits that make the same changes, for guesses of one item.
std::vector<Edit> edits_for(const Guesses& guesses);

}  // namespace b17::infer
