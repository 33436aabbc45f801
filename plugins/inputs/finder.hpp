// The `inputs` stage: plain draws, then guided generation, then what callers pass, then bounded
// solving.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "b17/pipeline.hpp"
#include "b17/stages/running.hpp"

namespace b17::inputs {

class Finder final : public InputSource {
 public:
  explicit Finder(Pipeline& pipeline) : pipeline_(pipeline) {}

  std::vector<Values> inputs(const ModulePtr& module, const Item& item, CheckedProgram& program,
                             const InputRequest& request) override;
  std::vector<Values> draw(const Module& module, const std::vector<Type>& types, std::size_t count,
                           std::uint64_t seed) const override;
  std::optional<Value> smallest(const Module& module, Type type) const override;
  std::vector<Value> neighbours(const Module& module, Type type, const Value& value,
                                bool smaller) const override;
  std::vector<CountedRun> costliest(const ModulePtr& module, const Item& item,
                                    CheckedProgram& program, std::uint64_t fuel) override;

 private:
  std::vector<Values> arguments_of_calls(const ModulePtr& module, const Item& item,
                                         CheckedProgram& program, const InputRequest& request);

  Pipeline& pipeline_;
};

}  // namespace b17::inputs
