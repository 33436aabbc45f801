// What is known while one def is being generated: its variables, their moves, and its mistakes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dice.hpp"
#include "prelude.hpp"

namespace b17::crosscheck_backends {

// A bound is a magnitude that the verifier can show a number not to exceed.
inline constexpr double kUnbounded = std::numeric_limits<double>::infinity();
inline constexpr double kSmall = 1000;

struct Local {
  std::string name;
  Type type;
  double bound = kUnbounded;
  bool is_mutable = false;
  bool live = true;
  int hidden = 0;  // while positive, a sibling argument has used it
  int pinned = 0;  // while positive, it must not move, nor in B17-2 be written
};

// A careful def is meant to verify. One with a single mistake verifies only if the mistake is
// harmless or the verifier is unsound. A reckless one exercises the executors' checks.
enum class Temper : std::uint8_t { Careful, OneMistake, Reckless };

class Draft {
 public:
  using Liveness = std::vector<bool>;

  Draft(const Prelude& module_prelude, Dice& module_dice, Temper temper)
      : prelude(module_prelude), dice(module_dice), temper_(temper) {}

  // Whether to make a mistake here: to leave out a guard, or to claim too much.
  bool slip();
  Temper temper() const { return temper_; }

  std::string fresh_name();
  Local& declare(Type type, double bound = kUnbounded, bool is_mutable = false);
  // What `write` declares goes out of scope afterwards.
  std::string scoped(const std::function<std::string()>& write);
  // Likewise, and `write` moves nothing from outside, as in a loop.
  std::string repeated(const std::function<std::string()>& write);

  // Those in scope that may be read here.
  std::vector<Local*> readable();
  Local* pick(const std::function<bool(const Local&)>& wanted);
  // Any in scope, even one that has moved.
  std::deque<Local>& locals() { return locals_; }

  // Arguments in which no moving variable appears twice.
  std::vector<std::string> siblings(std::size_t count,
                                    const std::function<std::string(std::size_t)>& write);
  // For a variable that is used without having been picked.
  void mention(Local& local);

  Liveness liveness() const;
  void restore(const Liveness& liveness);

  const Prelude& prelude;
  Dice& dice;
  bool ghost = false;
  // Counts the forms written so far that can't be repeated in ghost code.
  std::size_t unrepeatable = 0;

 private:
  Temper temper_;
  bool slipped_ = false;
  std::size_t names_ = 0;
  std::deque<Local> locals_;
  std::vector<std::string> mentions_;
};

// `(head part…)`.
std::string form(std::string_view head, const std::vector<std::string>& parts);
// `(and …)` of one or more.
std::string all_of(const std::vector<std::string>& conditions);
// That a number is within kSmall.
std::string is_small(std::string_view number);
std::string binding(std::string_view name, Type type);

}  // namespace b17::crosscheck_backends
