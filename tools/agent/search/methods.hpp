// The ways to search, and what they share. An item guarantees a wanted contract if a body that
// merely calls it verifies.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "session.hpp"

namespace b17::agent {

json::object fit_s_expression(const Session& session, const Module& library, const Tree& query);
json::object fit_infix(const Session& session, const Module& library, const Tree& query);
json::object match_words(const Session& session, const Input& input, std::string_view words);

inline bool is_in_reach(const Item& item) { return item.origin == Origin::Own || item.is_public; }

// The codes that a module gets, or else the families of one item's unproved goals. Sorted.
std::vector<std::string> faults_of(const Session& session, const Checked& checked,
                                   std::string_view item);
json::object verdict_on(std::string_view name, const std::vector<std::string>& faults,
                        bool is_identical);
// Successes first.
json::object answer_to(std::string_view query, std::vector<json::object> verdicts);

// An item of a module that the file doesn't use yet: what to call it, and the line to add.
std::string name_once_used(std::string_view module, std::string_view item);
std::string use_line(std::string_view module);

}  // namespace b17::agent
