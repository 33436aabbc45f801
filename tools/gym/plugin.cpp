#include "b17/plugin.hpp"

#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include "b17/kit/shards.hpp"
#include "commands/commands.hpp"

namespace b17::gym {
namespace {

using Flags = std::vector<Flag>;

void install(Registry& registry) {
  const dafny::Settings settings(registry.options());
  const auto add = [&](const std::string& name, std::string arguments,
                       Exit (*run)(const Invocation&, Gym&), std::initializer_list<Flags> groups) {
    Command command{"gym " + name, std::move(arguments)};
    for (const Flags& flags : groups) {
      command.flags.insert(command.flags.end(), flags.begin(), flags.end());
    }
    command.run = [settings, build = registry.info().build, run](const Invocation& invocation) {
      Gym gym(invocation, settings, build);
      return run(invocation, gym);
    };
    registry.add_command(std::move(command));
  };
  const Flags pool{pool_flag()};
  const Flags split = split_flags();
  const Flags limits = limit_flags();

  add("tasks", "[TASK...]", tasks_command,
      {Flags{{"text", "", "print only the tasks as they are posed, and no JSON"},
             {"prompt", "", "add the whole prompt of a first round"},
             {"reference", "", "add a right `reply`, which makes a stream for `gym reward`"}},
       pool});
  add("reward", "[TASK REPLY]", reward_command,
      {Flags{{"stream", "FILE", "score each {task, reply} of a JSON Lines file, or of `-`"},
             {"unordered", "", "print each of a stream's records as soon as it is ready"},
             {"feedback", "", "add what the agent would be told"},
             shard_flag()},
       pool, split, limits});
  add("pool", "PATH|TASK...", pool_command,
      {Flags{{"reviewed", "FILE", "the surviving mutants that have been accepted"}}, split});
  add("split", "[TASK...]", split_command,
      {Flags{{"init", "", "write the split, and a secret if there is none"}}, pool, split});
  add("run", "SETTINGS [TASK...]", run_command,
      {Flags{{"runs", "DIR", "where to make the run's folder; `runs` unless given"},
             {"resume", "RUN", "go on with the run in this folder"}},
       pool, split, limits});
  add("audit", "RUN", audit_command, {pool, split, limits});
  add("reverify", "RUN", reverify_command,
      {Flags{{"all", "", "every scored round, and not only the verified ones"}}, pool, limits});
  add("summary", "RUN...", summary_command, {Flags{{"json", "", "print JSON"}}});
}

}  // namespace
}  // namespace b17::gym

B17_PLUGIN(b17::gym::install, .name = "gym",
           .summary = "Tasks, rewards and runs for training and measuring agents",
           .options = "dafny dafny_timeout",
           .commands =
               "gym tasks: pose the tasks\n"
               "gym reward: score one reply, or a stream of them\n"
               "gym pool: the five checks that admit a task to training\n"
               "gym split: which tasks are held out of training\n"
               "gym run: let agents try the tasks, in rounds with feedback\n"
               "gym audit: run a run's verified programs against independent checkers\n"
               "gym reverify: judge a run's replies again\n"
               "gym summary: how each agent did in a run")
