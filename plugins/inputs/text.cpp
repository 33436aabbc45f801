#include "text.hpp"

#include <array>
#include <string>
#include <string_view>
#include <utility>

namespace b17::inputs {
namespace {

constexpr auto kAlphabets = std::to_array<std::string_view>({
    "0123456789",
    "0123456789abcdef",
    "ab",
    "abc xyz\n",
    "abcXYZ019 \t\n,.-+=/()\"\\",
});

std::string bytes_written(const Constants& constants) {
  std::string bytes;
  for (const Integer& literal : constants.literals) {
    if (literal >= '\t' && literal <= 255) bytes += static_cast<char>(literal.to_i64());
  }
  for (const std::string& text : constants.texts) bytes += text;
  return bytes;
}

}  // namespace

Value draw_text(std::size_t length, const Constants& constants, SplitMix64& random) {
  std::string text;
  if (!constants.texts.empty() && random.below(4) == 0) {
    text = constants.texts[random.below(constants.texts.size())];
  } else {
    std::string alphabet = random.below(2) == 0 ? bytes_written(constants) : "";
    if (alphabet.empty()) alphabet = kAlphabets[random.below(kAlphabets.size())];
    while (text.size() < length) text += alphabet[random.below(alphabet.size())];
  }
  Values bytes;
  for (const char byte : text) bytes.push_back(Value::integer(static_cast<unsigned char>(byte)));
  return Value::sequence(std::move(bytes));
}

}  // namespace b17::inputs
