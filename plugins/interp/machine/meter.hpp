// The count that a `cost` clause bounds. It has nothing to do with fuel, and shares no code with
// the count that `lower` gives the prover, so that each is a check on the other.
#pragma once

#include <cstdint>
#include <utility>

#include "values/cell.hpp"

namespace b17::interp {

struct Meter {
  // Passes and calls are counted in any case, since that is quicker than asking. Sizes are
  // measured, and bounds tested, only if the meter is on.
  bool is_on = false;
  std::uint64_t taken = 0;

  // `steps` charges a call its callee's written bound, whatever the callee really took. The
  // difference is kept only where some code reads `steps`, and is unknown once a bound is.
  bool keeps_unused = false;
  Cell unused = Cell::integer(0);
};

// While it lives nothing is counted, as in ghost code and in working out a constant.
class FreeOfCharge {
 public:
  explicit FreeOfCharge(Meter& meter) : meter_(meter), before_(meter) {}
  ~FreeOfCharge() { meter_ = std::move(before_); }
  FreeOfCharge(const FreeOfCharge&) = delete;
  FreeOfCharge& operator=(const FreeOfCharge&) = delete;

 private:
  Meter& meter_;
  Meter before_;
};

}  // namespace b17::interp
