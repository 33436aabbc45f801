// Writing Rust text: indented lines, and the program's own words made harmless.
#pragma once

#include <cstddef>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace b17::backend_rust {

class Lines {
 public:
  // Each line of `text`, at the current depth.
  void add(std::string_view text);
  // A blank line, unless nothing precedes it in its block.
  void separate();
  // `head {`, `} head {` and `}tail`.
  void open(std::string_view head);
  void reopen(std::string_view head);
  void close(std::string_view tail = "");
  // What `write` adds goes one level deeper.
  void indent(const std::function<void()>& write);

  const std::string& text() const { return text_; }

 private:
  std::string text_;
  std::size_t depth_ = 0;
};

// A function, variable or field: a keyword becomes a raw identifier where Rust allows one. No name
// becomes one underscore and a word of the emitter's own, such as `_index1`.
std::string identifier(std::string_view name);
inline std::string_view without_raw_mark(std::string_view name) {
  return name.substr(name.starts_with("r#") ? 2 : 0);
}
bool is_keyword(std::string_view name);
// `search_tree` as `SearchTree`.
std::string camel_case(std::string_view name);
std::string upper_case(std::string_view name);
// The name, with as many underscores after it as make it new. It is then taken.
std::string claim(std::string name, std::set<std::string>& taken);

// A string literal in ASCII, so that no code point can reorder or hide the code around it.
std::string rust_string(std::string_view text);
// `b"…"` and `b'…'`.
std::string byte_string(std::string_view bytes);
std::string byte_literal(char byte);
// Source code within documentation.
std::string code_span(std::string_view code);
// One line of documentation in which Markdown finds no code, link, list or HTML.
std::string prose(std::string_view text);

// `a, b`.
std::string commas(const std::vector<std::string>& parts);
// `()`, `a` or `(a, b)`, as a function's results are written.
std::string grouped(const std::vector<std::string>& parts);
// `<A, B>`, or nothing.
std::string angled(const std::vector<std::string>& parts);

}  // namespace b17::backend_rust
