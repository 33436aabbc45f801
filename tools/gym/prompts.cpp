#include "prompts.hpp"

#include "b17/kit/roles/guide.hpp"
#include "dafny/assembly.hpp"
#include "fences.hpp"

namespace b17::gym {
namespace {

constexpr std::string_view kHowToReply = R"(
# Your job

The module below has a spec with no def. Write the def, with all that its proof needs.

End your reply with one `lisp` fence that holds only your new items: the def, and any ghost-fns, lemmas, and helper specs with their defs. They are put before the module's last parenthesis. The items shown are frozen. Every goal must be proved, and the code should be an efficient algorithm, since it is also run on large inputs.
)";

constexpr std::string_view kHowToReplyInInfix = R"(
# Your job

The module below has a spec with no def. Write the def, with all that its proof needs.

End your reply with one `babel` fence that holds only your new items: the def, and any `use` lines, functions and lemmas. They are put after the items shown, which are frozen. Every goal must be proved, and the code should be an efficient algorithm, since it is also run on large inputs.
)";

}  // namespace

std::string instructions(Pipeline& pipeline, std::string_view lang) {
  if (lang == kDafny) return dafny::rules();
  if (lang == kB172)
    return pipeline.get<Guide>().manual(Subset::Two, false).append(kHowToReplyInInfix);
  const Subset subset = lang == kB17 ? Subset::Zero : Subset::One;
  return pipeline.get<Guide>().manual(subset, false).append(kHowToReply);
}

std::string prompt_for(Pipeline& pipeline, const Task& task, const std::optional<LastRound>& last) {
  std::string prompt =
      instructions(pipeline, task.lang) + "\n" + fenced(task.text, fence_tag(task));
  if (!last) return prompt;
  prompt += "\n# Your last reply was not accepted\n\n";
  if (last->program) {
    prompt += "This is the program that was checked.\n\n" + fenced(*last->program, fence_tag(task));
  }
  return prompt + "\nThe checker said:\n\n" + fenced(last->feedback, "text") +
         "\nReply again in full, as asked above.\n";
}

}  // namespace b17::gym
