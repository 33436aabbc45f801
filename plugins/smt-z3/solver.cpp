#include "solver.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <z3.h>

#include <algorithm>
#include <optional>

#include "b17/errors.hpp"
#include "b17/support/digest.hpp"
#include "context.hpp"
#include "heap.hpp"
#include "profile.hpp"
#include "search.hpp"

namespace b17::smt_z3 {
namespace {

std::string library_path() {
  Dl_info found{};
  if (dladdr(reinterpret_cast<void*>(&Z3_mk_context), &found) == 0) {
    throw Fault("can't tell which file Z3 was loaded from");
  }
  return found.dli_fname;
}

// Z3's counts on nonlinear queries differ by a few units from one run to the next. Only the first
// digit is kept, so that two runs print the same.
void drop_noise(smt::Answer& answer) {
  const auto round = [](std::uint64_t& units) {
    std::uint64_t scale = 1;
    while (units / scale >= 10) scale *= 10;
    units = (units + scale / 2) / scale * scale;
  };
  if (answer.status != smt::Status::OutOfBudget) round(answer.units);
  for (smt::StepAnswer& step : answer.series) round(step.units);
}

}  // namespace

std::string Z3Solver::version() const {
  unsigned major = 0;
  unsigned minor = 0;
  unsigned build = 0;
  unsigned revision = 0;
  Z3_get_version(&major, &minor, &build, &revision);
  return fmt::format("Z3 {}.{}.{}", major, minor, build);
}

std::string Z3Solver::fingerprint() const { return file_fingerprint(library_path()); }

std::string Z3Solver::sha256() const { return sha256_of_file(library_path()); }

std::vector<Rung> Z3Solver::rungs() const {
  return {{"matching", settings_.first_budget, settings_.quick_budget, settings_.bit_vector_budget},
          {"preprocessing", std::min(settings_.first_budget, 2 * settings_.quick_budget),
           settings_.quick_budget},
          {"defaults", settings_.budget}};
}

smt::Answer Z3Solver::solve(const smt::Query& query, const smt::Attempt& attempt) {
  const std::uint64_t budget =
      attempt.budget != 0 ? attempt.budget : rungs().at(attempt.rung).budget;
  prepare_heap();
  const Traits traits = traits_of(query.formulas);
  configure(settings_, attempt, budget, traits);
  Z3_toggle_warning_messages(false);
  std::optional<InstanceProfile> profile;
  if (attempt.count_instances) profile.emplace();
  try {
    smt::Answer answer =
        query.series.empty() ? search(query, attempt.rung, budget) : search_series(query);
    if (profile) answer.instances = profile->counts(query.formulas);
    if (traits.is_nonlinear) drop_noise(answer);
    return answer;
  } catch (const Z3Error& error) {
    if (error.code() == Z3_MEMOUT_FAIL) {
      return {.status = smt::Status::Stopped, .detail = "Z3 ran out of memory"};
    }
    return {.status = smt::Status::Error, .detail = fmt::format("Z3 says: {}", error.what())};
  }
}

}  // namespace b17::smt_z3
