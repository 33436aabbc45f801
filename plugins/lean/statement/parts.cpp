#include "statement/parts.hpp"

#include <cstddef>
#include <span>
#include <vector>

namespace b17::lean {

smt::Exprs parts_of(const smt::Formulas& formulas, const smt::Exprs& roots) {
  smt::Exprs parts;
  std::vector<bool> seen(formulas.size());
  // The operands still to visit at each depth. The first of each is the one being visited.
  std::vector<std::span<const smt::Expr>> open{roots};
  while (open.size() > 1 || !open.back().empty()) {
    if (open.back().empty()) {
      open.pop_back();
      parts.push_back(open.back().front());
      seen[index(parts.back())] = true;
    } else if (const smt::Expr next = open.back().front(); seen[index(next)]) {
      open.back() = open.back().subspan(1);
    } else {
      open.push_back(formulas.operands(next));
    }
  }
  return parts;
}

}  // namespace b17::lean
