// The patterns of one `match`. Rust can't look through a box, so what lies in one is tested by a
// guard and bound by a `let`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "emit/expressions.hpp"

namespace b17::backend_rust {

class Patterns {
 public:
  struct Arm {
    std::string text;                  // the pattern and its guard
    std::vector<std::string> opening;  // statements that finish the binding
  };
  // Rust doesn't count an arm with a guard as covering anything.
  static constexpr std::string_view kLastArm = "_ => unreachable!()";

  Patterns(const Context& context, const ir::Expr& subject);

  Arm arm(const ir::Pattern& pattern);
  bool has_guards() const { return has_guards_; }

 private:
  struct Box {
    std::string name;
    const ir::Pattern* content;
  };
  // What a pattern binds before any box is opened.
  struct Outer {
    bool only_tests = false;
    std::vector<std::string> names;
    std::vector<Box> boxes;
  };

  std::string text(const ir::Pattern& pattern, Outer& outer);
  std::string box(const ir::Pattern& content, Outer& outer);
  std::string guard(const std::vector<Box>& boxes, bool by_reference);
  void open(const Box& box, std::vector<std::string>& statements);

  Context context_;
  bool in_place_;
  bool is_unsized_;
  bool has_guards_ = false;
};

}  // namespace b17::backend_rust
