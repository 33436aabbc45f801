#include "b17/kit/scanner.hpp"

#include <gtest/gtest.h>

#include <string>
#include <string_view>

namespace b17 {
namespace {

std::string tokens_of(std::string_view text) {
  std::string shown;
  Scanner scanner(text);
  for (Lexeme token = scanner.next(); token.shape != Lexeme::Shape::End; token = scanner.next()) {
    shown.append(text.substr(token.begin, token.end - token.begin));
    shown += token.shape == Lexeme::Shape::UnclosedString ? "?|" : "|";
  }
  return shown;
}

TEST(Scanner, SplitsAnyText) {
  EXPECT_EQ(tokens_of("\xEF\xBB\xBF(a\t-1\r\n(é;))"), "(|a|-1|(|é;|)|)|");
  EXPECT_EQ(tokens_of(R"x(a"(\")"b "\\")x"), R"x(a|"(\")"|b|"\\"|)x");
  EXPECT_EQ(tokens_of("\"open) \\\nnext \"\\"), "\"open) \\?|next|\"\\?|");
  EXPECT_EQ(tokens_of(" \n"), "");
}

}  // namespace
}  // namespace b17
