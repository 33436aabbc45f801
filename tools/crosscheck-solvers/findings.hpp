// What each solver made of each goal.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "b17/support/json.hpp"

namespace b17::crosscheck_solvers {

enum class Outcome : std::uint8_t { Proved, Brittle, Model, Unknown, Error };
inline constexpr std::array<std::string_view, 5> kOutcomeNames = {"proved", "brittle", "model",
                                                                  "unknown", "error"};

// Every goal is in exactly one: the last that fits.
enum class Category : std::uint8_t { All, Some, None, Brittle, Error, Disputed };
inline constexpr std::array<std::string_view, 6> kCategoryNames = {"all",     "some",  "none",
                                                                   "brittle", "error", "disputed"};

std::string_view name_of(Outcome outcome);
std::string_view name_of(Category category);

struct SolverResult {
  Outcome outcome = Outcome::Unknown;
  bool proof = false;       // under the solver's own order, whatever came of the shuffled seeds
  std::string rung;         // the last one climbed under that order
  std::uint64_t units = 0;  // likewise under that order
  std::uint64_t microseconds = 0;  // likewise
  std::uint32_t seeds_proved = 0;
  std::string detail;
};

struct Row {
  std::string file;
  std::string node;  // the goal's ID
  std::string family;
  std::string goal;
  std::vector<SolverResult> results;  // in the order of the solvers
  bool refuted = false;               // by a run

  bool some_proof() const;
  bool some_model() const;
  Category category() const;
  // It is neither proved by all nor by none, or something is amiss.
  bool differs() const;
};

struct SolverName {
  std::string name;  // of the stage
  std::string version;
};

struct Totals {
  std::array<std::size_t, kOutcomeNames.size()> outcomes{};
  std::size_t alone = 0;  // goals that no other solver proves
  std::uint64_t units = 0;
  std::uint64_t microseconds = 0;
};

struct Findings {
  std::vector<SolverName> solvers;
  std::uint32_t seeds = 0;
  std::vector<Row> rows;
  std::vector<std::string> unsound;  // solvers that proved a known falsehood
  std::vector<std::string> skipped;  // files that fail tier 0

  std::size_t count(Category category) const;
  Totals totals(std::size_t solver) const;
  bool trusted() const;
};

// A row goes through this form on its way from a shard.
json::object to_json(const Row& row, const std::vector<SolverName>& solvers);
Row row_from_json(const json::object& object);
json::object to_json(const Findings& findings);

}  // namespace b17::crosscheck_solvers
