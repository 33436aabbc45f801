#include "hints/cost/relations.hpp"

#include <algorithm>
#include <tuple>

namespace b17::goals {

std::vector<Relation> relations_in(Formula formula) {
  using enum smt::Op;
  // Parts are shared, so a small formula can be a huge tree.
  constexpr std::size_t kMostPartsSeen = 200;
  std::vector<Relation> found;
  std::vector<std::tuple<Formula, bool, std::size_t>> parts{{formula, true, 0}};
  for (std::size_t next = 0; next < std::min(parts.size(), kMostPartsSeen); ++next) {
    const auto [part, truth, condition] = parts[next];
    const smt::Op op = part.op();
    const Formulas sides = part.operands();
    if (op == Not) {
      parts.emplace_back(sides[0], !truth, condition);
    } else if (op == And || op == Or) {
      const std::size_t inner = truth == (op == And) ? condition : smt::index<smt::Expr>(part);
      for (const Formula side : sides) parts.emplace_back(side, truth, std::max(condition, inner));
    } else if (op == Implies || op == Ite) {
      const std::size_t inner = std::max(condition, smt::index<smt::Expr>(sides[0]));
      for (std::size_t i = 1; i < sides.size(); ++i) parts.emplace_back(sides[i], truth, inner);
    } else if (op == Less || op == LessEqual) {
      found.push_back({sides[truth ? 0 : 1], sides[truth ? 1 : 0], false, condition});
    } else if (op == Equal && truth && sides[0].sort() == smt::kInt) {
      found.push_back({sides[0], sides[1], true, condition});
    }
  }
  return found;
}

}  // namespace b17::goals
