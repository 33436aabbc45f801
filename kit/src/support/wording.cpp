#include "b17/support/wording.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cstddef>

#include "b17/support/text.hpp"

namespace b17 {

std::string backquoted(std::string_view text) { return fmt::format("`{}`", shorten(text, 200)); }

std::string alternatives(const std::vector<std::string_view>& names) {
  std::string text;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i > 0) text += i + 1 == names.size() ? " or " : ", ";
    text += backquoted(names[i]);
  }
  return text;
}

std::string suggest(std::string_view slip, const std::vector<std::string_view>& names) {
  if (const auto nearest = nearest_name(slip, names)) {
    return fmt::format("did you mean `{}`?", *nearest);
  }
  return names.empty() ? "there are none" : "use " + alternatives(names);
}

std::vector<std::string_view> views_of(const std::vector<std::string>& strings) {
  return {strings.begin(), strings.end()};
}

std::string printable(std::string_view text) {
  std::string shown;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if ((byte < ' ' && c != '\n' && c != '\t') || byte == 0x7F) {
      shown += fmt::format("\\x{:02x}", byte);
    } else {
      shown += c;
    }
  }
  return shown;
}

std::optional<std::int64_t> whole_number(std::string_view text, std::int64_t min,
                                         std::int64_t max) {
  std::int64_t number = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || stop != text.data() + text.size() || number < min || number > max)
    return std::nullopt;
  return number;
}

std::string must_be_number(std::string_view text, std::int64_t min, std::int64_t max) {
  return fmt::format("must be a whole number from {} to {}, not {}", min, max, backquoted(text));
}

std::string must_be_one_of(std::string_view text, const std::vector<std::string_view>& names) {
  return fmt::format("must be {}, not {}", alternatives(names), backquoted(text));
}

}  // namespace b17
