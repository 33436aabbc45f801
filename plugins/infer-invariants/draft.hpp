// Puts guesses into a module's text, to try them.
#pragma once

#include <b17/diagnostics.hpp>
#include <b17/pipeline.hpp>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "guesses.hpp"

namespace b17::infer {

// A module with guesses as invariants. No line is added, so the rest stay where they were.
class Draft {
 public:
  // Leaves out the guesses that don't pass tier 0.
  Draft(Pipeline& pipeline, const Module& original, Guesses guesses);

  // Null if they take the module past a limit of the language.
  const ModulePtr& module() const { return module_; }
  const Guesses& guesses() const { return guesses_; }
  // The index of the guess that a node of the draft lies in.
  std::optional<std::size_t> guess_at(Term node) const;

 private:
  std::string write(const Source& original);
  std::optional<std::size_t> guess_at(std::uint32_t offset) const;

  Guesses guesses_;
  ModulePtr module_;
  // From where a guess begins, to where it ends and its index.
  std::map<std::uint32_t, std::pair<std::uint32_t, std::size_t>> places_;
};

}  // namespace b17::infer
