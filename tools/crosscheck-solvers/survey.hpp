// Puts goals to every solver of a pipeline, through its verifier's workers and cache.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "b17/pipeline.hpp"
#include "b17/stages/proving.hpp"
#include "b17/stages/verifier.hpp"
#include "findings.hpp"

namespace b17::crosscheck_solvers {

// The goals of one item.
struct Subject {
  ModulePtr module;
  const Item* item = nullptr;
  std::vector<smt::Query> queries;
  std::vector<std::optional<smt::Query>>
      bit_vector_queries;  // the same goals, where they have bits
  std::vector<Row> rows;   // one for each query
};

class Survey {
 public:
  Survey(Pipeline& pipeline, SolvingOptions options, std::uint32_t seeds);

  std::vector<SolverName> solver_names() const;
  // The solvers that prove a claim which is plainly false. On a program whose goals all hold,
  // nothing else would show them up.
  std::vector<std::string> unsound_solvers();
  Subject prepare(const ModulePtr& module, const Item& item) const;
  // Fills in the rows' results. The more subjects at once, the busier the workers stay.
  void answer(std::vector<Subject>& subjects);

 private:
  // One solver's way up its rungs, for one query under one seed.
  struct Climb {
    const smt::Query* query = nullptr;
    std::size_t solver = 0;
    std::uint32_t seed = 0;
    SolverResult* result = nullptr;
    const smt::Query* bit_vector_query = nullptr;
  };

  // Gives back those that it leaves open.
  std::vector<Climb> try_bit_vectors(const std::vector<Climb>& climbs);
  void run(std::vector<Climb> climbs);
  void look_for_runs(Subject& subject);

  const GoalGenerator& generator_;
  Verifier& verifier_;
  std::vector<Solver*> solvers_;
  SolvingOptions options_;
  std::uint32_t seeds_;
};

}  // namespace b17::crosscheck_solvers
