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

constexpr std::string_view kHowToReplyWithFiles = R"(
# Your job

The project below has specs with no def, and lemmas, its laws, that may lack a proof. Write the defs and prove the laws. A law knows of a def only what its spec and the def's own `ensures` say.

Reply with a fence for each file that you add to, and put the file's name after the fence's tag, as below. It holds only your new items: defs, each law again with its proof, and any helpers. In B17-2, a fence with a new file name and a whole module adds that module. The items shown are frozen. Each law counts that is proved and rests on nothing unproved, so send what you have even if some are missing.
)";

std::string manual_for(Pipeline& pipeline, std::string_view lang) {
  if (lang == kB172) return pipeline.get<Guide>().manual(Subset::Two, false);
  return pipeline.get<Guide>().manual(lang == kB17 ? Subset::Zero : Subset::One, false);
}

}  // namespace

std::string instructions(Pipeline& pipeline, std::string_view lang) {
  if (lang == kDafny) return dafny::rules();
  return manual_for(pipeline, lang).append(lang == kB172 ? kHowToReplyInInfix : kHowToReply);
}

std::string prompt_for(Pipeline& pipeline, const Task& task, const std::optional<LastRound>& last) {
  std::string prompt = task.is_repository()
                           ? manual_for(pipeline, task.lang).append(kHowToReplyWithFiles)
                           : instructions(pipeline, task.lang);
  prompt += "\n" + as_markdown(task, task.text);
  if (!last) return prompt;
  prompt += "\n# Your last reply was not accepted\n\n";
  if (last->program) {
    prompt += "This is the program that was checked.\n\n" + as_markdown(task, *last->program);
  }
  return prompt + "\nThe checker said:\n\n" + fenced(last->feedback, "text") +
         "\nReply again in full, as asked above.\n";
}

}  // namespace b17::gym
