// Z3 in the proofs role.
#pragma once

#include <utility>
#include <vector>

#include "b17/kit/roles/proofs.hpp"
#include "settings.hpp"

namespace b17::smt_z3 {

class Z3Proofs final : public ProofSource {
 public:
  explicit Z3Proofs(Settings settings) : settings_(std::move(settings)) {}

  std::vector<Rung> rungs() const override;
  Instantiation instances(const smt::Query& query, const smt::Attempt& attempt) override;
  UnsatCore core(const smt::Query& query, const smt::Attempt& attempt, bool shrink) override;

 private:
  // Sets Z3's parameters, and gives the budget.
  std::uint64_t prepare(const smt::Query& query, const smt::Attempt& attempt,
                        const Parameters& more) const;

  Settings settings_;
};

}  // namespace b17::smt_z3
