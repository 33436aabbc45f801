#include "hints/definitions.hpp"

#include <algorithm>
#include <cstddef>

#include "theory/terms.hpp"

namespace b17::goals {

const FunctionDefinition* Definitions::of(Formula term) const {
  if (term.op() != smt::Op::Apply) return nullptr;
  const auto found = functions.find(term.function());
  return found == functions.end() ? nullptr : &found->second;
}

Formula Definitions::unfolded(Formula application) const {
  const FunctionDefinition* own = of(application);
  const auto recurses = [&](Formula part) {
    return of(part) != nullptr && of(part)->body.is(own->body);
  };
  if (own == nullptr || std::ranges::any_of(parts_of(own->body, true), recurses)) return {};
  const Formulas arguments = application.operands();
  Bindings bindings;
  for (std::size_t i = 0; i < arguments.size(); ++i) bindings[own->parameters[i]] = arguments[i];
  return substitute(own->body, bindings);
}

}  // namespace b17::goals
