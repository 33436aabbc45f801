#include "b17/support/unicode.hpp"

#include <algorithm>
#include <boost/locale/utf.hpp>

namespace b17 {

std::optional<Character> first_character(std::string_view text) {
  namespace utf = boost::locale::utf;
  const char* next = text.data();
  const utf::code_point code = utf::utf_traits<char>::decode(next, text.data() + text.size());
  if (code == utf::illegal || code == utf::incomplete) return std::nullopt;
  return Character{code, static_cast<std::size_t>(next - text.data())};
}

std::size_t width_of(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, is_lead));
}

}  // namespace b17
