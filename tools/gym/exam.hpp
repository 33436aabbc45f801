// Held-out inputs for one task, and what a program makes of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "b17/stages/running.hpp"
#include "references/reference.hpp"
#include "tasks.hpp"

namespace b17::gym {

inline constexpr std::size_t kExamInputs = 25;
inline constexpr std::uint64_t kRewardSteps = 20'000'000;
inline constexpr std::uint64_t kAuditSteps = 500'000'000;

// From best to worst. An input that could not be drawn counts as undecided.
enum class Mark : std::uint8_t { Right, Undecided, Limit, Faulted, Wrong };

struct Marks {
  std::vector<Mark> each;
  Mark worst = Mark::Right;
  std::string detail;  // of the first input with the worst mark

  std::size_t count(Mark mark) const;
  void add(Mark mark, std::string why);
};

class Exam {
 public:
  // A task of the suite has a generator and a checker of its own. Any other gets drawn inputs, and
  // its spec is the judge. A repository gets them for each spec and each law.
  Exam(Pipeline& pipeline, const Task& task, std::uint64_t seed);

  bool is_independent() const { return reference_ != nullptr; }
  std::size_t drawn() const { return questions_.size(); }
  const std::string& inputs_sha256() const { return sha256_; }

  // Runs the module's defs of the task's specs.
  Marks sit(const ModulePtr& module, std::uint64_t max_steps) const;

 private:
  struct Question {
    const Item* item = nullptr;  // a spec or a law of the task's solution
    Values input;
  };

  void generate(std::uint64_t seed);
  void draw(const Item& spec, std::uint64_t seed);
  bool solution_panics(const Question& question) const;
  std::pair<Mark, std::string> mark(const Question& question, const Trace& trace) const;

  Pipeline& pipeline_;
  const Task& task_;
  const Reference* reference_;
  std::unique_ptr<CheckedProgram> solved_;  // where the spec is the judge
  std::vector<Question> questions_;
  std::string sha256_;
};

}  // namespace b17::gym
