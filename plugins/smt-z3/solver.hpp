// Z3 in the solver role.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "b17/stages/proving.hpp"
#include "settings.hpp"

namespace b17::smt_z3 {

class Z3Solver final : public Solver {
 public:
  explicit Z3Solver(Settings settings) : settings_(std::move(settings)) {}

  std::string version() const override;
  std::string fingerprint() const override;
  std::string sha256() const override;
  std::vector<Rung> rungs() const override;
  smt::Answer solve(const smt::Query& query, const smt::Attempt& attempt) override;
  bool takes_series() const override { return true; }

 private:
  Settings settings_;
};

}  // namespace b17::smt_z3
