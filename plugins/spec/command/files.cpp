#include "command/files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <string_view>

#include "b17/errors.hpp"
#include "b17/kit/contracts.hpp"
#include "b17/kit/targets.hpp"
#include "b17/support/text.hpp"

namespace b17::spec {
namespace {

constexpr std::size_t kLongestName = 60;

std::vector<Target> read_targets(Pipeline& pipeline, const std::string& path) {
  try {
    return find_targets(pipeline, {path});
  } catch (const UsageError& error) {
    throw BadFile(error.what());
  }
}

NamedItem find_item(const Modules& modules, const std::string& name, bool with_lemmas) {
  NamedItem found;
  std::vector<std::string_view> names;
  for (const Opened& opened : modules) {
    const ModulePtr& module = opened.module;
    for (const Item* item : module->own_items()) {
      const bool is_wanted = item->kind == Kind::Spec || (with_lemmas && is_signable(*item));
      if (!is_wanted) continue;
      names.push_back(item->name);
      if (item->name != name && fmt::format("{}.{}", module->name(), item->name) != name) continue;
      if (found.module) {
        throw UsageError(
            fmt::format("both {} and {} have a {} `{}`; give one of the files, or write `{}.{}`",
                        found.module->source()->name, module->source()->name, kind_word(*item),
                        name, module->name(), name));
      }
      found = {module, item};
    }
  }
  if (found.module) return found;
  const auto nearest = nearest_name(name, names);
  throw UsageError(fmt::format("there is no spec `{}`{}{}", shorten(name, kLongestName),
                               with_lemmas ? ", and no such lemma" : "",
                               nearest ? fmt::format("; did you mean `{}`?", *nearest) : ""));
}

void find_used_externs(Modules& modules) {
  std::set<Place> seen;
  for (const Opened& opened : modules) {
    for (const Item* item : opened.module->own_items()) {
      if (item->is_extern && is_signable(*item)) seen.insert(place_of(*item));
    }
  }
  for (Opened& opened : modules) {
    for (const Item* item : externs_reached(opened.module->own_items())) {
      if (item->origin == Origin::Used && is_signable(*item) && seen.insert(place_of(*item)).second)
        opened.used_externs.push_back(item);
    }
  }
}

}  // namespace

Place place_of(const Item& item) {
  return {item.declaration.tree().source()->name, item.short_name};
}

Modules open_modules(Pipeline& pipeline, const std::string& path) {
  Modules modules;
  for (Target& target : read_targets(pipeline, path)) {
    // A spec that has changed since it was locked is the very one to review.
    const auto is_of_lock = [](const Diagnostic& held) {
      return held.code == ProjectReader::kLockCode;
    };
    Diagnostics lock_errors;
    std::ranges::copy_if(target.diagnostics, std::back_inserter(lock_errors), is_of_lock);
    std::erase_if(target.diagnostics, is_of_lock);
    const Checked checked = check_target(pipeline, target);
    if (!checked.module) {
      const auto first =
          std::ranges::find(checked.diagnostics, Severity::Error, &Diagnostic::severity);
      throw BadFile(split(print(*first), '\n').front());
    }
    modules.push_back({checked.module, target.exports, std::move(lock_errors), {}});
  }
  find_used_externs(modules);
  return modules;
}

NamedItem find_spec(const Modules& modules, const std::string& name) {
  return find_item(modules, name, false);
}

NamedItem find_spec_or_lemma(const Modules& modules, const std::string& name) {
  return find_item(modules, name, true);
}

}  // namespace b17::spec
