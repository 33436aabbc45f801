// What the passes of one loop do to sequences, in a function that is wholly proved. An access
// that each pass is sure to make is in bounds, and so tells a length before the loop starts.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <unordered_map>
#include <vector>

#include "b17/ir.hpp"

namespace b17::backend_rust {

// Pass i keeps to elements `stride * i` up to `stride * (i + 1)` of a sequence, which all exist.
struct Window {
  struct Access {
    const ir::Expr* expr;            // an Element or a Slice
    std::int64_t from;               // within the window
    std::optional<std::int64_t> to;  // of a Slice
  };
  const ir::Expr* sequence;  // a Read
  std::int64_t stride;
  bool is_written = false;
  std::vector<Access> accesses;
};

// Each pass makes these pushes on a vector, and no others.
struct Growth {
  const ir::Expr* vector;  // a Read
  std::vector<const ir::Push*> pushes;
  bool is_only_pushed = false;  // and holds scalars, so it may have its whole length from the start
};

// The loop's counter runs through every integer from its first value up to `end`.
struct Count {
  const Variable* counter;
  const ir::Expr* end;
};

class Passes {
 public:
  Passes(const ir::Function& function, Term origin, const ir::Loop& loop);

  // These two are empty but for a `for` that starts from 0.
  std::vector<Window> windows() const;
  std::vector<Growth> growths() const;

  const std::optional<Count>& count() const { return count_; }
  // Sequences whose lengths are at least the count's end, if there is a pass at all.
  std::vector<const ir::Expr*> spans() const;

 private:
  // `stride * counter + offset`.
  struct Line {
    std::int64_t stride = 0;
    std::int64_t offset = 0;
  };

  void find_count();
  void find_certain();
  void note(const ir::Stmt& statement);
  std::optional<Line> line(const ir::Expr& expr) const;
  void add_access(std::vector<Window>& windows, const ir::Expr& expr) const;
  bool is_whole(const Window& window) const;
  bool is_outer(const Variable* variable) const;
  bool is_written(const Variable* variable) const;
  bool is_fixed(const ir::Expr& expr) const;
  bool starts_from_zero() const;

  const ir::Function& function_;
  Term origin_;
  const ir::Loop& loop_;
  std::optional<Count> count_;
  const ir::Stmt* increment_ = nullptr;  // of a `while` loop's counter
  bool may_skip_ = false;                // by a `break` or a `continue`
  bool may_leave_ = false;               // the function, or never to come back
  std::set<const Variable*> resized_;
  std::unordered_map<const Variable*, Line> lines_;
  std::vector<const ir::Expr*> certain_;  // what each pass evaluates
};

}  // namespace b17::backend_rust
