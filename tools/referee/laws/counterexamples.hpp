// Tells a law that the submitted code breaks from one that only lacks a proof.
#pragma once

#include <string>

#include "b17/kit/law_tester.hpp"
#include "b17/support/json.hpp"
#include "grading/progress.hpp"

namespace b17::referee {

// `{input, clause}` for the first drawn input on which the law is false; null if there is none.
json::value find_counterexample(LawTester& tester, const Module& module, const Item& law,
                                Progress& progress);

// Each argument as `b17c run` takes it.
json::array written_arguments(const Module& module, const Item& item, const Values& arguments);

}  // namespace b17::referee
