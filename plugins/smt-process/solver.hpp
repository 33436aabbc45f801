// An SMT-LIB executable in the solver role.
#pragma once

#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "b17/stages/proving.hpp"
#include "recipe.hpp"

namespace b17::smt_process {

class ProcessSolver final : public Solver {
 public:
  explicit ProcessSolver(Recipe recipe) : recipe_(std::move(recipe)) {}

  std::string version() const override;
  std::string fingerprint() const override;
  std::string sha256() const override;
  std::vector<Rung> rungs() const override;
  smt::Answer solve(const smt::Query& query, const smt::Attempt& attempt) override;

 private:
  Recipe recipe_;
  mutable std::once_flag asked_version_;
  mutable std::string version_;
};

}  // namespace b17::smt_process
