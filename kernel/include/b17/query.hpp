// Solver queries (interface 11): one self-contained question, and a solver's answer to it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/formulas.hpp"

namespace b17::smt {

// One claim of a series. The steps keep a stack of assumptions, on top of the query's own.
struct Step {
  std::uint32_t kept = 0;  // how many stay from the step before
  Exprs assumptions;       // and those pushed after that
  Expr claim{};
  std::uint64_t budget = 0;
};

// Does the claim follow from the assumptions? Everything in it is numbered by first use, so it
// holds no trace of the program's names or of its other items.
struct Query {
  Formulas formulas;
  Exprs assumptions;
  Expr claim{};
  // Ground, and each a Bool, an Int or a bit-vector, which is read as signed. A model reports their
  // values.
  Exprs watched;
  // Only for a solver that takes series, which then answers these in turn in place of the claim.
  std::vector<Step> series;
};

enum class Status : std::uint8_t {
  Proved,       // unsat
  Model,        // sat: the solver vouches for a model
  GaveUp,       // unknown with budget to spare; there may be a candidate model
  OutOfBudget,  // its resource count ran out
  Stopped,      // by the wall clock or the memory cap. Never cached
  Error,        // it crashed or answered nonsense. Never cached
};

// What, besides the query and the solver, an answer depends on.
struct Attempt {
  std::uint32_t rung = 0;        // which of the solver's configurations, cheapest first
  std::uint32_t seed = 0;        // 0 is the solver's own order
  std::uint64_t budget = 0;      // in the solver's units; 0 is the rung's own
  bool count_instances = false;  // fill in Answer::instances, if the solver can
};

struct StepAnswer {
  Status status = Status::Error;
  std::uint64_t units = 0;
  bool contradictory = false;
};

struct Answer {
  Status status = Status::Error;
  std::uint64_t units = 0;
  std::string detail;  // why, for Stopped and Error
  // Proved, and the solver saw that the assumptions alone contradict each other.
  bool contradictory = false;
  // For each watched term its value (0 or 1 for a Bool), where a model or candidate gives one.
  // Empty if there is neither.
  std::vector<std::optional<Integer>> values;
  std::vector<std::pair<Expr, std::uint64_t>> instances;  // by quantifier, the busiest first
  std::vector<StepAnswer> series;                         // the solver may stop short of the end
};

std::string_view status_name(Status status);

// Bytes for a digest or another process. They leave out the labels, and decode to an equal query.
std::string encode(const Query& query);
Query decode_query(std::string_view bytes);
std::string encode(const Answer& answer);
Answer decode_answer(std::string_view bytes);

// SMT-LIB 2.6: declarations, the assumptions and the negated claim, with no logic, options or
// (check-sat). With `labels`, comments say what each symbol stands for.
std::string to_smtlib(const Query& query, bool labels = false);
// One of the query's watched terms, as it reads after those declarations.
std::string to_smtlib(const Query& query, Expr watched);

}  // namespace b17::smt
