#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "reading/characters.hpp"
#include "recovery/advice.hpp"

namespace b17::parser {
namespace {

constexpr std::string_view kNameRule =
    "a name is a lower-case letter, then lower-case letters, digits and `_`";

struct Misspelling {
  std::string message;
  std::string help;
  std::optional<std::string> fix;
};

bool looks_like_number(std::string_view text) {
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  return !text.empty() && is_digit(text.front());
}

Misspelling bad_integer(std::string_view text) {
  std::string digits(text.substr(is_digit(text.front()) ? 0 : 1));
  const bool groups = std::erase(digits, '_') > 0;
  if (!std::ranges::all_of(digits, is_digit)) {
    return {fmt::format("{} is neither an integer nor a name", quote(text)),
            "integers are plain decimals, with no fraction, exponent, suffix or other base",
            {}};
  }
  digits.erase(0, std::min(digits.find_first_not_of('0'), digits.size() - 1));
  const std::string fix = text.starts_with('-') && digits != "0" ? "-" + digits : digits;
  std::string_view cause = "has a leading zero";
  if (text == "-0") cause = "is a negative zero";
  if (text.starts_with('+')) cause = "has a plus sign";
  if (groups) cause = "has its digits in groups";
  return {fmt::format("the integer {} {}", quote(text), cause), "write " + quote(fix), fix};
}

// `maxValue` and `max-value` give `max_value`.
std::string snake_case(std::string_view text) {
  std::string name;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (is_upper(c) && i > 0 && is_lower(text[i - 1])) name += '_';
    if (is_upper(c)) {
      name += static_cast<char>(c - 'A' + 'a');
    } else if (is_lower(c) || is_digit(c)) {
      name += c;
    } else if (!name.empty()) {
      name += '_';
    }
  }
  return name;
}

bool is_literal_word(std::string_view word, Sort sort) {
  if (sort == Sort::Type) return word == "bool" || word == "int" || word == "i64";
  return sort == Sort::Expression && (word == "true" || word == "false");
}

Misspelling bad_character(std::string_view text, std::size_t at) {
  const Character character = *first_character(text.substr(at));
  std::string shown = quote(text.substr(at, character.bytes));
  if (!is_ascii(text[at])) shown += fmt::format(" ({})", code_point_name(character.code));
  std::string_view help = kNameRule;
  if (text[at] == ',') help = "separate operands with spaces only";
  if (text[at] == '[' || text[at] == ']')
    help = "index with `(idx v i)`; list with `(seq-lit a b)`";
  if (text[at] == '.') help = "read a field with `(field e NAME)`, and a length with `(len e)`";
  if (text[at] == ':') help = "a binding is `(NAME type)`, with no colon";
  if (text[at] == '`') help = "remove the Markdown from around the program";
  Misspelling misspelling{
      fmt::format("{} can't be part of a name or number", shown), std::string(help), {}};
  if (at + 1 == text.size() && (text[at] == ',' || text[at] == ':')) {
    misspelling.fix = text.substr(0, at);
  }
  return misspelling;
}

Misspelling bad_name(std::string_view text, Sort sort, Subset subset) {
  if (text.starts_with('-') && is_name(text.substr(1)) && sort == Sort::Expression) {
    const std::string fix = fmt::format("(neg {})", text.substr(1));
    return {"only a literal takes a minus sign", "write " + quote(fix), fix};
  }
  if (text == "_") {
    return {"`_` is not a name: there are no wildcards",
            "use a name that occurs nowhere else in the item",
            {}};
  }
  std::string fix = snake_case(text);
  if (is_reserved_word(fix, subset) && !is_literal_word(fix, sort)) fix += '_';
  std::string_view cause = "doesn't start with a letter";
  if (text.find('-', 1) != std::string_view::npos) cause = "has a hyphen";
  if (std::ranges::any_of(text, is_upper)) cause = "has an upper-case letter";
  Misspelling misspelling{
      fmt::format("the name {} {}", quote(text), cause), std::string(kNameRule), {}};
  if (is_name(fix)) {
    misspelling.help = fmt::format("write {}: {}", quote(fix), kNameRule);
    misspelling.fix = fix;
  }
  return misspelling;
}

Misspelling reserved_name(std::string_view text) {
  const std::string fix = snake_case(text) + (is_name(text) ? "_" : "");
  return {fmt::format("`{}` is a reserved word{}, so it can't be a name", text,
                      is_reserved_word(text, first_subset_with(Feature::Core)) ? "" : " in B17-1"),
          fmt::format("rename it, say to `{}`", fix), fix};
}

Misspelling diagnose(std::string_view text, Sort sort, Subset subset) {
  if (subset == Subset::Two && (text == "_" || (is_name(text) && is_reserved_word(text, subset)))) {
    const std::string fix = fmt::format("|{}|", text);
    return {fmt::format("`{}` is reserved, so as a name it stands between bars", text),
            "write " + quote(fix), fix};
  }
  if (is_reserved_word(text, subset)) return reserved_name(text);
  if (looks_like_number(text) && !text.ends_with(',')) return bad_integer(text);
  for (const std::string_view dash : {"−", "–", "—", "‑"}) {
    if (!text.starts_with(dash)) continue;
    const std::string fix = fmt::format("-{}", text.substr(dash.size()));
    if (!is_integer(fix)) break;
    return {fmt::format("`{}` ({}) is a typographic dash, not a minus sign", dash,
                        code_point_name(first_character(dash)->code)),
            "write " + quote(fix), fix};
  }
  const auto* odd = std::ranges::find_if_not(text, [](char c) {
    return is_lower(c) || is_upper(c) || is_digit(c) || c == '_' || c == '-';
  });
  if (odd != text.end()) return bad_character(text, static_cast<std::size_t>(odd - text.begin()));
  return bad_name(text, sort, subset);
}

}  // namespace

bool report_misspelling(Term atom, Sort sort, Mistakes& mistakes) {
  const std::string_view text = atom.text();
  const Subset subset = atom.tree().subset();
  const bool is_operator = is_binary_operator(text) && !is_name(text);
  const bool lacks_arguments = sort == Sort::Type && find_form(sort, text, subset) != nullptr;
  if (is_integer(text) || is_operator || lacks_arguments) return false;
  Misspelling misspelling = diagnose(text, sort, subset);
  mistakes.add_habit(misspelling.message, atom.span(), misspelling.fix,
                     [&] { return Mistake{atom.span(), misspelling.message, misspelling.help}; });
  return true;
}

}  // namespace b17::parser
