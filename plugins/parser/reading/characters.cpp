#include "reading/characters.hpp"

#include <algorithm>

#include "b17/support/text.hpp"

namespace b17::parser {

namespace {

bool is_identifier(std::string_view text) {
  return !text.empty() && !is_digit(text.front()) && std::ranges::all_of(text, [](char c) {
    return is_lower(c) || is_upper(c) || is_digit(c) || c == '_';
  });
}

}  // namespace

bool is_barred(std::string_view text) {
  return text.starts_with('|') && text.ends_with('|') &&
         is_identifier(text.substr(1, text.size() - 2));
}

bool is_qualified(std::string_view text, Subset subset) {
  return subset == Subset::Two && text.find('.') != std::string_view::npos &&
         std::ranges::all_of(split(text, '.'), is_identifier) && !text.ends_with('.');
}

bool is_name_in(std::string_view text, Subset subset) {
  if (subset != Subset::Two) return is_name(text);
  return is_barred(text) || (is_identifier(text) && text != "_");
}

bool is_name(std::string_view text) {
  return !text.empty() && is_lower(text.front()) &&
         std::ranges::all_of(text, [](char c) { return is_lower(c) || is_digit(c) || c == '_'; });
}

bool is_integer(std::string_view text) {
  if (text == "0") return true;
  if (text.starts_with('-')) text.remove_prefix(1);
  return !text.empty() && text.front() != '0' && std::ranges::all_of(text, is_digit);
}

}  // namespace b17::parser
