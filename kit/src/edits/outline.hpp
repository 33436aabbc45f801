// A reading of source text as nested lists that never fails, for editing what may not parse.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace b17::edits {

inline constexpr std::size_t kHashDigits = 8;

// The tokens [first, last): an atom, or a list that may lack its `)` or have too many.
struct Form {
  std::size_t first = 0;
  std::size_t last = 0;
  friend bool operator==(const Form&, const Form&) = default;
};

class Outline {
 public:
  explicit Outline(std::string_view text);

  std::string_view text() const { return text_; }
  Form whole() const { return {0, tokens_.size()}; }
  std::vector<Form> items() const;
  // `KIND NAME`.
  std::string item_name(Form item) const;
  std::string hash(Form form) const;

  bool is_list(Form form) const { return form.first < form.last && token(form.first) == "("; }
  std::vector<Form> children(Form list) const;
  // How many forms follow one another in a run of tokens; 0 if its parentheses don't match.
  std::size_t count_forms(Form run) const;

  // Byte offsets.
  std::uint32_t begin(Form form) const;
  std::uint32_t end(Form form) const;

 private:
  struct Token {
    std::uint32_t begin;
    std::uint32_t end;
  };

  std::string_view token(std::size_t index) const;
  std::size_t end_of_form(std::size_t first, std::size_t limit) const;
  bool opens_item(std::size_t index) const;
  std::vector<Form> items_by_keyword() const;

  std::string_view text_;
  std::vector<Token> tokens_;
};

}  // namespace b17::edits
