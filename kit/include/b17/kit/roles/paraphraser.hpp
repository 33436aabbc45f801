// The role that says a contract in plain English.
#pragma once

#include <string>
#include <string_view>

#include "b17/module.hpp"
#include "b17/stage.hpp"

namespace b17 {

class Paraphraser : public Stage {
 public:
  static constexpr std::string_view kRole = "english";
  // Of any item but a data type, with the definitions that it reaches. It has no final newline.
  virtual std::string in_english(const Module& module, const Item& item) const = 0;
};

}  // namespace b17
