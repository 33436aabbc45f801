// Reading an argument that is written as a closed ghost expression.
#pragma once

#include <functional>
#include <string_view>

#include "b17/pipeline.hpp"
#include "b17/stages/front.hpp"
#include "b17/trace.hpp"
#include "values/exchange.hpp"

namespace b17::interp {

// Throws the UsageError that names the parameter and its type.
[[noreturn]] void refuse_argument(const Module& module, const Variable& parameter, Type type,
                                  std::string_view text, std::string_view problem);

// Literals are read against the type directly. That is quick, and it lets a `seq-lit` fill a
// vector inside a data value, as printed results do. Any other part is checked and evaluated as the
// body of a ghost-fn added to the module.
struct ArgumentReader {
  Pipeline& pipeline;
  const Module& module;
  ValueTypes& value_types;
  std::function<Trace(const ModulePtr&, const Item&)> evaluate;
  const Variable& parameter;
  Type parameter_type;  // at the instance that runs
  std::string_view text;

  Value read() const;

 private:
  [[noreturn]] void refuse(std::string_view problem) const;
  Value read_part(Term term, Type type) const;
  Value read_form(Term term, Type type) const;
  Values read_parts(Term term, const std::vector<Type>& types) const;
  Checked check_probe(Term term, Type type) const;
  Value compute(Term term, Type type) const;
};

}  // namespace b17::interp
