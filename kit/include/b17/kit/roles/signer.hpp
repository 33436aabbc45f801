// The role that records a person's signature. signatures.hpp has the one that reads it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "b17/module.hpp"
#include "b17/stage.hpp"
#include "b17/support/json.hpp"

namespace b17 {

class Signer : public Stage {
 public:
  static constexpr std::string_view kRole = "signer";
  // Signs one of the module's own specs or lemmas as it now reads, with an SSH key file if one is
  // given. Gives the entry that it stored. Throws UsageError, having stored nothing, if it can't.
  virtual json::object sign(const Module& module, const Item& spec, const std::string& reviewer,
                            const std::optional<std::string>& key) const = 0;
};

}  // namespace b17
