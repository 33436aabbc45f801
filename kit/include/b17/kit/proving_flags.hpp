// `--effort` and `--item`, which mean the same to every command that proves.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "b17/command.hpp"
#include "b17/kit/targets.hpp"
#include "b17/stages/verifier.hpp"

namespace b17 {

// For Command::flags.
Flag effort_flag();
Flag item_flag();

std::vector<std::string_view> effort_names();
// `name` is one of those, if there is one.
Effort effort_named(const std::optional<std::string>& name, Effort otherwise = Effort::Full);

// The targets that declare a spec, lemma or ghost-fn of this name, and those that fail tier 0 and
// so may. A level is of a whole module, so none is asked of them. Throws UsageError if none is
// left.
std::vector<Target> targets_with_item(Pipeline& pipeline, std::vector<Target> targets,
                                      std::string_view name);
// A sentence that keeps one item's verdict from being taken for its module's.
std::string only_item_caveat(std::string_view name);

}  // namespace b17
