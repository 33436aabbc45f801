#include "bit_vectors/terms.hpp"

namespace b17::goals::bit_vectors {

const IntegerFunction* integer_function(const IntegerFunctions& functions, Formula term) {
  if (term.op() != smt::Op::Apply) return nullptr;
  const auto found = functions.find(term.function());
  return found == functions.end() ? nullptr : &found->second;
}

Head head_of(Formula term) {
  const smt::Formulas& store = term.store();
  const smt::Node& node = store.node(term);
  const auto operands = store.operands(term);
  return {node.op, node.first, node.second, node.sort,
          operands.empty() ? node.sort : store.sort_of(operands.front())};
}

}  // namespace b17::goals::bit_vectors
