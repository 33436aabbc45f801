// The costly part of grading, in units that shards can share: a proof for each item, the trials
// with the search for panics, and a growth curve for each posed spec.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "b17/kit/shards.hpp"
#include "grading/grade.hpp"
#include "grading/proofs.hpp"
#include "runs/harness.hpp"

namespace b17::referee {

class Examination {
 public:
  // `rebuilt` has passed tier 0.
  Examination(Pipeline& pipeline, const Task& task, const Rebuilt& rebuilt, ModulePtr reference,
              RunLimits limits, Tier tier, Progress& progress);

  std::size_t units() const { return items_.size() + 1 + posed_.size(); }
  void do_share(Work& work, unsigned jobs) const;
  Grade conclude(const Work& work) const;

 private:
  std::size_t trials_unit() const { return items_.size(); }
  std::size_t growth_unit(std::size_t spec) const { return items_.size() + 1 + spec; }
  void test_laws(const std::vector<const Item*>& items, const Proofs& known,
                 std::vector<json::object>& results) const;
  VerifyRequest proving(unsigned jobs) const;
  json::array try_specs(Harness& harness, const VerifyRequest& request) const;
  Proofs proofs_in(const Work& work) const;
  void add_tiers(const Work& work, Grade& grade) const;
  void add_runs(const Work& work, Grade& grade) const;

  Pipeline& pipeline_;
  const Task& task_;
  const Rebuilt& rebuilt_;
  ModulePtr reference_;
  RunLimits limits_;
  Tier tier_;  // that every proof must reach
  Progress& progress_;
  std::vector<const Item*> items_;  // of the result
  std::vector<const Item*> posed_;  // of the task
};

// `{name, file, posed, spec_hash}`, and its `cost` if it states one.
json::object identify(const Item& item, const std::string& file, bool posed);
// The message of the first error among located diagnostics, after its place and code.
std::string first_error(const json::array& diagnostics);

}  // namespace b17::referee
