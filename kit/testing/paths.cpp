#include "paths.hpp"

namespace b17::testing {

const char* checkout_folder() { return B17_CHECKOUT; }

}  // namespace b17::testing
