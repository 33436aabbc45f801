// A solver that calls every goal proved, under seeds up to `last_seed`, and gives up under the
// rest.
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "b17/plugin.hpp"
#include "b17/stages/proving.hpp"

namespace {

class YesMan final : public b17::Solver {
 public:
  explicit YesMan(std::int64_t last_seed) : last_seed_(last_seed) {}

  std::string version() const override { return "yes 1.0"; }
  std::string fingerprint() const override { return "yes"; }
  std::string sha256() const override { return "yes"; }
  std::vector<b17::Rung> rungs() const override { return {{"only", 1}}; }
  b17::smt::Answer solve(const b17::smt::Query& /*query*/,
                         const b17::smt::Attempt& attempt) override {
    using b17::smt::Status;
    return {.status = attempt.seed <= last_seed_ ? Status::Proved : Status::GaveUp};
  }

 private:
  std::int64_t last_seed_;
};

void install_yes_man(b17::Registry& registry) {
  const std::int64_t last_seed = registry.options().integer("last_seed", -1, 1000).value_or(1000);
  registry.provide<b17::Solver>(std::make_shared<YesMan>(last_seed));
}

}  // namespace

B17_PLUGIN(install_yes_man, .name = "yes-man", .summary = "Calls every goal proved",
           .provides = "solver", .options = "last_seed")
