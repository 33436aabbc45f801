#include <fmt/format.h>

#include "b17/kit/targets.hpp"
#include "checks.hpp"

namespace b17::selftest {

std::vector<ModulePtr> load_programs(Pipeline& pipeline, std::string_view relative) {
  std::vector<ModulePtr> modules;
  for (Target& target : find_targets(pipeline, {data_path(fmt::format("self/{}", relative))})) {
    if (spelling_of(*target.source) != Spelling::Infix) target.subset = Subset::One;
    Checked checked = check_target(pipeline, target);
    if (!checked.module) {
      throw Fault("the pipeline refuses a valid program:\n" + print(checked.diagnostics.at(0)));
    }
    modules.push_back(std::move(checked.module));
  }
  return modules;
}

std::vector<const Item*> specs_of(const Module& module) {
  std::vector<const Item*> specs = module.own_items();
  std::erase_if(specs, [](const Item* item) { return item->kind != Kind::Spec; });
  return specs;
}

}  // namespace b17::selftest
