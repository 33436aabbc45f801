// One run of the executable: what it is sent, and what its output means.
#pragma once

#include <cstdint>
#include <string>

#include "b17/query.hpp"
#include "b17/support/process.hpp"
#include "recipe.hpp"

namespace b17::smt_process {

class Exchange {
 public:
  Exchange(const Recipe& recipe, const smt::Query& query, const smt::Attempt& attempt);

  ProcessRequest request() const;
  // Anything but the responses that were asked for, in order, from a process that ends well, is
  // Status::Error. The one exception is refusing values when there is no model.
  smt::Answer read(const ProcessResult& result) const;

 private:
  std::string filled(std::string text) const;
  std::string script() const;

  const Recipe& recipe_;
  const Step& step_;
  const smt::Query& query_;
  std::uint64_t budget_;
  std::uint32_t seed_;
};

}  // namespace b17::smt_process
