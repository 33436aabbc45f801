// The only part of the tests that knows where the checkout is, so that all else compiles alike
// in every clone.
#pragma once

namespace b17::testing {

const char* checkout_folder();

}  // namespace b17::testing
