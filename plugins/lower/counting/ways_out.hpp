// Adds up the charges along the paths through a block, for each way in which it can end.
#pragma once

#include <optional>
#include <utility>

#include "b17/ir.hpp"

namespace b17::lower {

// `Algebra` says what a total is. It has a type Total, and these members:
//
//   Total of(const ir::Charges&);
//   Total sum(const Total&, const Total&);
//   Total either(const Total&, const Total&);
//   Total of_loop(const ir::Loop&);    // all its passes
//   void pass(const ir::Stmt&);        // it has been charged, and now takes effect
template <typename Algebra>
class WaysOut {
 public:
  // Nothing, where no path ends that way.
  using Way = std::optional<typename Algebra::Total>;

  WaysOut(Algebra& algebra, const ir::Block& block) : algebra_(algebra) {
    at_end_ = through(block, algebra.of({}));
  }

  // At the block's end, or by a `continue`.
  Way onward() const { return either(at_end_, by_continue_); }
  const Way& by_break() const { return by_break_; }
  // By any way out of a function whose body it is, a callee's panic included.
  Way out() const { return either(at_end_, by_exit_); }

 private:
  Way either(const Way& one, const Way& other) const {
    if (one && other) return algebra_.either(*one, *other);
    return one ? one : other;
  }

  Way through(const ir::Block& block, Way total) {
    for (const ir::Stmt& statement : block.statements) {
      if (!total) break;
      total = through(statement, algebra_.sum(*total, algebra_.of(statement.charges)));
    }
    return total;
  }

  Way through(const ir::Stmt& statement, const typename Algebra::Total& total) {
    algebra_.pass(statement);
    if (statement.ghost) return total;
    const auto leave = [&](Way& way) {
      way = either(way, total);
      return Way();
    };
    if (statement.as<ir::Break>() != nullptr) return leave(by_break_);
    if (statement.as<ir::Continue>() != nullptr) return leave(by_continue_);
    if (statement.as<ir::Return>() != nullptr || statement.as<ir::Panic>() != nullptr) {
      return leave(by_exit_);
    }
    if (const auto* loop = statement.as<ir::Loop>()) {
      return algebra_.sum(total, algebra_.of_loop(*loop));
    }
    if (const auto* call = statement.as<ir::Call>()) {
      const Item* callee = call->callee.instance.item;
      if (callee != nullptr && callee->effects.panic) leave(by_exit_);
    }
    bool branches = false;
    Way after;
    ir::for_each_part(
        statement, [](const ir::Expr&) {},
        [&](const ir::Block& inner) {
          branches = true;
          after = either(after, through(inner, total));
        });
    return branches ? after : total;
  }

  Algebra& algebra_;
  Way at_end_;
  Way by_continue_;
  Way by_break_;
  Way by_exit_;
};

}  // namespace b17::lower
