// Infix text as a whole: writing a module in it, and laying it out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "b17/kit/term_builder.hpp"

namespace b17 {

inline constexpr std::size_t kLineWidth = 100;

// A name as infix writes it: `r#for`, if the grammar reserves the word.
std::string infix_name(std::string_view name);

// A resolved module as the text of a `.babel` file.
std::string infix_module_text(const build::Node& module);

// What well-formed text holds: items, with or without a header, statements, or one expression.
enum class InfixPart : std::uint8_t { Items, Statements, Expression };

// The readable layout, which changes nothing but white space. It keeps comments, single blank
// lines, and the line breaks that open a block or a clause. The text starts in column `indent` + 1
// and has no final newline.
std::string lay_out_infix(std::string_view text, InfixPart part, std::size_t indent = 0);

// The header and then each item on a line, with no comments and no final newline.
std::string canonical_infix(std::string_view module);
// Any well-formed piece, with no comments.
std::string on_one_line(std::string_view text);

std::size_t count_infix_comments(std::string_view text);

}  // namespace b17
