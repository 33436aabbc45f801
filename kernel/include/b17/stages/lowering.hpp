// The role that turns a checked item into the code that is proved and compiled.
#pragma once

#include <cstdint>
#include <string_view>

#include "b17/ir.hpp"
#include "b17/stage.hpp"

namespace b17 {

class Lowerer : public Stage {
 public:
  static constexpr std::string_view kRole = "lower";

  // Contract is all that a caller may know, so it leaves out the body. Counted is Whole with the
  // steps counted whether or not the item asks for that, and is for an ir::Charge::InferredBound.
  enum class Extent : std::uint8_t { Contract, Whole, Counted };

  // Of any item but a data type. The result points into the module. Safe on several threads.
  virtual ir::Function lower(const Module& module, const ir::Instance& instance,
                             Extent extent) const = 0;
};

}  // namespace b17
