// How far a grading has got. The process that grades writes it, and its supervisor reads it.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <string>

namespace b17::referee {

enum class Step : std::uint8_t { Reading, Checking, Proving, Compiling, Running, Measuring };

// It holds no pointer, so it can lie in memory that two processes share.
class Progress {
 public:
  void begin(Step step) {
    step_ = step;
    count_goals(0, 0);
  }
  void count_goals(std::size_t done, std::size_t total) {
    done_ = done;
    total_ = total;
    advance();
  }
  // Some bounded piece of work has ended.
  void advance() { ++advances_; }

  std::uint64_t advances() const { return advances_; }
  // Such as `proving`.
  std::string activity() const;
  // The same, with the count of goals.
  std::string status() const;

 private:
  std::atomic<Step> step_ = Step::Reading;
  std::atomic<std::size_t> done_ = 0;
  std::atomic<std::size_t> total_ = 0;
  std::atomic<std::uint64_t> advances_ = 0;
};

}  // namespace b17::referee
