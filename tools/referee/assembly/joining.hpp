// The text that a task and a submission make together.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

#include "b17/module.hpp"

namespace b17::referee {

// A submission may be in either spelling, if the task is B17-2.
Spelling spelling_of_submission(std::string_view submission, const Module& task);
bool is_whole_module(std::string_view submission, Spelling spelling);

// The parts of a written task that make room for a submission's.
struct LeftOut {
  std::unordered_set<Term> items;  // and `use` lines
  std::unordered_set<Term> defs;   // a def, or a `fn` whose spec stays
};

// The task's text, ready for more items, which `closing_of` then ends. What is left out becomes
// spaces, so that all else keeps its line.
std::string opening_of(const Module& task, const LeftOut& left_out);
constexpr std::string_view closing_of(Spelling spelling) {
  return spelling == Spelling::Infix ? "" : ")";
}

// The line of the first `)` that closes nothing in these items, and so would close the module.
std::optional<std::uint32_t> line_of_early_close(std::string_view items);

// What a written item declares. A `fn` is a spec and a def, and a `use` is nothing.
std::vector<Kind> kinds_declared_by(Term item);

// The written items of a module, by what they declare.
class ItemIndex {
 public:
  explicit ItemIndex(const Tree& tree);
  // The one that declares this kind under the name of `item`, or no term.
  Term twin_of(Term item, Kind kind) const;

 private:
  std::map<std::pair<std::string_view, std::string_view>, Term> items_;  // by keyword and name
};

}  // namespace b17::referee
