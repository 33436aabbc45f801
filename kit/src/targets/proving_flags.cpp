#include "b17/kit/proving_flags.hpp"

#include <fmt/core.h>

#include <utility>

#include "b17/errors.hpp"
#include "b17/support/text.hpp"
#include "b17/support/wording.hpp"

namespace b17 {

Flag effort_flag() {
  return {"effort", "quick|full", "quick gives up early on hard goals (default full)"};
}

Flag item_flag() { return {"item", "NAME", "prove only this spec, lemma or ghost-fn"}; }

std::vector<std::string_view> effort_names() { return {"quick", "full"}; }

Effort effort_named(const std::optional<std::string>& name, Effort otherwise) {
  if (!name) return otherwise;
  return *name == "quick" ? Effort::Quick : Effort::Full;
}

std::vector<Target> targets_with_item(Pipeline& pipeline, std::vector<Target> targets,
                                      std::string_view name) {
  const std::string place =
      targets.size() == 1 ? targets.front().source->name : "any of these modules";
  std::vector<Target> kept;
  std::vector<std::string> names;
  bool is_data = false;
  for (Target& target : targets) {
    const ModulePtr module =
        target.is_linked() ? target.linked : check_target(pipeline, target).module;
    bool declares_it = false;
    if (module) {
      for (const Item* item :
           module->items_of(target.is_linked() ? *target.tree : module->tree())) {
        if (item->kind != Kind::Data) names.emplace_back(item->short_name);
        const bool is_qualified = item->declaration.tree().subset() == Subset::Two &&
                                  fmt::format("{}.{}", item->module, item->short_name) == name;
        (item->kind == Kind::Data ? is_data : declares_it) |=
            item->short_name == name || is_qualified;
      }
    }
    if (module && !declares_it) continue;
    target.level.reset();
    // Only its own module knows it by its short name.
    if (target.subset == Subset::Two) target.linked = nullptr;
    kept.push_back(std::move(target));
  }
  if (!kept.empty()) return kept;
  std::string hint;
  if (is_data) {
    hint = "; that is a data type, which has no goals";
  } else if (const auto nearest = nearest_name(name, views_of(names))) {
    hint = fmt::format("; did you mean `{}`?", *nearest);
  }
  throw UsageError(
      fmt::format("there is no spec, lemma or ghost-fn {} in {}{}", backquoted(name), place, hint));
}

std::string only_item_caveat(std::string_view name) {
  return fmt::format(
      "only {} was checked: other items were skipped, and those that it uses assumed",
      backquoted(name));
}

}  // namespace b17
