#include "profile.hpp"

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <iostream>
#include <map>
#include <string>

#include "b17/support/text.hpp"

namespace b17::smt_z3 {

InstanceProfile::InstanceProfile() : previous_(std::cerr.rdbuf(&printed_)) {}

InstanceProfile::~InstanceProfile() { std::cerr.rdbuf(previous_); }

std::vector<std::pair<smt::Expr, std::uint64_t>> InstanceProfile::counts(
    const smt::Formulas& formulas) const {
  // Z3 may split a quantifier into several that keep its id.
  std::map<smt::Expr, std::uint64_t> totals;
  for (const std::string& line : split(printed_.str(), '\n')) {
    std::uint32_t id = 0;
    std::uint64_t count = 0;
    const int read =
        // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): Z3's numbers fit.
        std::sscanf(line.c_str(), "[quantifier_instances] k!%" SCNu32 " : %" SCNu64, &id, &count);
    if (read != 2 || count == 0 || id >= formulas.size()) continue;
    const smt::Expr expr{id};
    const smt::Op op = formulas.op(expr);
    if (op == smt::Op::Forall || op == smt::Op::Exists) totals[expr] += count;
  }
  std::vector<std::pair<smt::Expr, std::uint64_t>> busiest(totals.begin(), totals.end());
  std::ranges::sort(busiest, [](const auto& left, const auto& right) {
    return left.second != right.second ? left.second > right.second : left.first < right.first;
  });
  return busiest;
}

}  // namespace b17::smt_z3
