// `--format text`: the workbench's answers, told to a person.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "b17/module.hpp"
#include "b17/support/json.hpp"

namespace b17::spec {

// An entry's array under a key, or an empty one.
const json::array& list_at(const json::object& entry, std::string_view key);
// `a = (seq-lit 1 2), key = 2`. `lent` goes before the name of each `&mut` parameter.
std::string named_terms(const std::vector<const Variable*>& variables, const json::value& row,
                        const char* lent = "");
std::string named_outputs(const Item& spec, const json::value& row);

std::string vacuity_text(const Item& item, const json::object& report);
std::string witness_text(const Item& spec, const json::array& entries);
std::string mutant_text(const Item& spec, const json::object& mutant);
std::string mutants_summary(const Item& spec, const json::array& entries);
std::string english_text(const json::object& answer);

}  // namespace b17::spec
