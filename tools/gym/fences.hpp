// Code in Markdown: finding it in a reply, and showing it in a prompt.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tasks.hpp"

namespace b17::gym {

inline constexpr std::string_view kInfixTag = "babel";
inline constexpr std::string_view kSExpressionTag = "lisp";

struct Fence {
  std::string file;  // what follows its tag
  std::string content;
};

// `lisp`, `babel` or `dafny`.
std::string_view fence_tag(const Task& task);

// The fences that have one of these tags or none, and hold more than white space.
std::vector<Fence> fences_in(std::string_view markdown,
                             std::initializer_list<std::string_view> tags);
// The content of the last such.
std::optional<std::string> last_fence(std::string_view markdown, std::string_view tag);

// In a fence that no line of the code can close.
std::string fenced(std::string_view code, std::string_view tag);
// A task's text, solution or checked program as Markdown, which a repository's are already.
std::string as_markdown(const Task& task, const std::string& code);

}  // namespace b17::gym
