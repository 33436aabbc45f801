// `--format text`: the workbench's answers, told to a person.
#pragma once

#include <string>

#include "b17/module.hpp"
#include "b17/support/json.hpp"

namespace b17::spec {

std::string vacuity_text(const Item& item, const json::object& report);
std::string witness_text(const Item& spec, const json::array& entries);
std::string mutant_text(const Item& spec, const json::object& mutant);
std::string mutants_summary(const Item& spec, const json::array& entries);
std::string english_text(const json::object& answer);

}  // namespace b17::spec
