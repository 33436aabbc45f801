// cvc5 in the solver role.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "b17/stages/proving.hpp"
#include "settings.hpp"

namespace b17::smt_cvc5 {

class Cvc5Solver final : public Solver {
 public:
  explicit Cvc5Solver(Settings settings) : settings_(std::move(settings)) {}

  std::string version() const override;
  std::string fingerprint() const override;
  std::string sha256() const override;
  std::vector<Rung> rungs() const override;
  smt::Answer solve(const smt::Query& query, const smt::Attempt& attempt) override;
  std::vector<smt::Answer> solve_each(const std::vector<smt::Query>& queries,
                                      const smt::Attempt& attempt) override;

 private:
  Settings settings_;
};

}  // namespace b17::smt_cvc5
