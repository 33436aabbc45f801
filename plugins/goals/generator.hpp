// The goal generator: a checked item in, its goals and facts out.
#pragma once

#include "b17/pipeline.hpp"
#include "b17/stages/proving.hpp"

namespace b17::goals {

class Generator final : public GoalGenerator {
 public:
  explicit Generator(Pipeline& pipeline) : pipeline_(pipeline) {}

  GoalSet generate(const Module& module, const Item& item, GoalRequest request) const override;
  std::optional<smt::Query> bit_vector_query(const GoalSet& goals,
                                             const QueryRequest& request) const override;
  std::string encoding() const override;
  std::vector<AxiomProbe> axiom_probes() const override;
  std::vector<std::string> false_axioms(std::uint64_t seed) const override;

 private:
  Pipeline& pipeline_;
};

}  // namespace b17::goals
