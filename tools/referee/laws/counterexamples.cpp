#include "laws/counterexamples.hpp"

#include <cstddef>
#include <cstdint>

#include "b17/kit/outside.hpp"
#include "b17/kit/run_types.hpp"
#include "b17/kit/spelling.hpp"
#include "grading/proofs.hpp"

namespace b17::referee {
namespace {

constexpr std::size_t kLawInputs = 400;
constexpr std::size_t kLawDraws = 4'000;
constexpr std::uint64_t kLawSteps = 200'000;
// A law that no run decides may use up its steps on every input.
constexpr std::size_t kMostUndecided = 20;

}  // namespace

json::value find_counterexample(LawTester& tester, const Module& module, const Item& law,
                                Progress& progress) {
  if (rests_on_missing_def(law) || passes_handles(module, law)) return {};
  progress.advance();
  std::size_t undecided = 0;
  for (const Values& input :
       tester.inputs(law, {.count = kLawInputs, .max_draws = kLawDraws, .solve = false})) {
    progress.advance();
    const LawTester::Result result = tester.test(law, input, kLawSteps);
    if (result.holds == Truth::False) {
      return json::object{{"input", written_arguments(module, law, input)},
                          {"clause", show(result.broken)}};
    }
    if (result.holds == Truth::Unknown && ++undecided == kMostUndecided) break;
  }
  return {};
}

json::array written_arguments(const Module& module, const Item& item, const Values& arguments) {
  json::array texts;
  for (const Type type : run_types(module, item, item.parameters)) {
    texts.emplace_back(show(module, type, arguments.at(texts.size())));
  }
  return texts;
}

}  // namespace b17::referee
