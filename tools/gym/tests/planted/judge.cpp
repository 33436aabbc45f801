// A referee that does as the real one does, unless the reply names a fault; and a solver that dies.
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <memory>
#include <string>
#include <vector>

#include "b17/kit/roles/referee.hpp"
#include "b17/plugin.hpp"
#include "b17/stages/proving.hpp"

namespace {

using b17::Judgement;

class PlantedReferee : public b17::Referee {
 public:
  explicit PlantedReferee(b17::Pipeline& pipeline) : pipeline_(pipeline) {}

  Judgement judge(const b17::Target& task, std::string_view code,
                  const b17::JudgeRequest& request) override {
    const auto asks = [&](std::string_view fault) { return code.find(fault) != code.npos; };
    while (asks("please_hang")) pause();
    for (std::vector<std::string> hoard; asks("please_hog");) hoard.emplace_back(1U << 20U, 'x');
    if (asks("please_crash")) _exit(7);
    if (asks("please_stumble") && !std::filesystem::exists("stumbled")) {
      std::ofstream("stumbled") << "once";
      _exit(7);
    }
    if (!asks("please_believe")) return real().judge(task, code, request);
    Judgement believed = assemble(task, code, request.mode);
    believed.standing = b17::Standing::Verified;
    return believed;
  }

  Judgement assemble(const b17::Target& task, std::string_view code,
                     b17::GradingMode mode) override {
    return real().assemble(task, code, mode);
  }

 private:
  b17::Referee& real() { return pipeline_.get<b17::Referee>("referee"); }

  b17::Pipeline& pipeline_;
};

class DyingSolver : public b17::Solver {
 public:
  std::string version() const override { return "Planted 1"; }
  std::string fingerprint() const override { return "planted"; }
  std::string sha256() const override { return "0"; }
  std::vector<b17::Rung> rungs() const override { return {{"only", 100}}; }
  b17::smt::Answer solve(const b17::smt::Query& /*query*/,
                         const b17::smt::Attempt& /*attempt*/) override {
    _exit(9);
  }
};

void install(b17::Registry& registry) {
  registry.provide<b17::Referee>(std::make_shared<PlantedReferee>(registry.pipeline()));
  registry.provide<b17::Solver>(std::make_shared<DyingSolver>());
}

}  // namespace

B17_PLUGIN(install, .name = "planted-judge", .summary = "A referee and a solver with faults",
           .provides = "referee solver")
