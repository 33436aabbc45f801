// Random places: a variable under any number of `idx`, `get` and `field`.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "draft.hpp"

namespace b17::crosscheck_backends {

struct Place {
  std::string text;
  Type type;
  Local* root = nullptr;
  std::vector<std::string> guards;  // under which it exists, from the root down

  bool is_variable() const { return text == root->name; }
};

std::optional<Place> find_place(Draft& draft, bool to_write,
                                const std::function<bool(Type)>& wanted);

// An index into a sequence. What keeps it in range joins the place's guards.
std::string guarded_index(Draft& draft, Place& sequence);

}  // namespace b17::crosscheck_backends
