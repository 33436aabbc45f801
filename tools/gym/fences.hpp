// Code in Markdown: finding it in a reply, and showing it in a prompt.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tasks.hpp"

namespace b17::gym {

// `lisp`, `babel` or `dafny`.
std::string_view fence_tag(const Task& task);

// The content of the last fence that has this tag or none, and holds more than white space.
std::optional<std::string> last_fence(std::string_view markdown, std::string_view tag);

// In a fence that no line of the code can close.
std::string fenced(std::string_view code, std::string_view tag);

}  // namespace b17::gym
