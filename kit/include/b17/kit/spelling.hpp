// Terms, types and values as their author spells them. `print` always gives the S-expression.
#pragma once

#include <cstddef>
#include <limits>
#include <string>

#include "b17/kit/term_builder.hpp"
#include "b17/trace.hpp"

namespace b17 {

inline constexpr std::size_t kWholeText = std::numeric_limits<std::size_t>::max();

// Each of these is one line. The first is in the spelling of the term's own source.
std::string show(Term term);
std::string show(Term term, Spelling spelling);
std::string show(const build::Node& node, Spelling spelling);
// Cut to `limit` bytes.
std::string show(Type type, Spelling spelling, std::size_t limit = kWholeText);

// In the module's spelling, and cut to `limit` bytes. In infix, a vector of `u8` is a string if it
// is UTF-8 with a printable character and no control character but tab, CR and LF.
std::string show(const Module& module, Type type, const Value& value,
                 std::size_t limit = kWholeText);
// As `outcome_line`, of a run of the item.
std::string show_outcome(const Module& module, const Item& item, const Trace& trace);

}  // namespace b17
