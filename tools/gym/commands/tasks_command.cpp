#include "b17/kit/spelling.hpp"
#include "b17/support/files.hpp"
#include "commands/commands.hpp"
#include "fences.hpp"
#include "prompts.hpp"
#include "records.hpp"

namespace b17::gym {

Exit tasks_command(const Invocation& invocation, Gym& gym) {
  const bool as_text = invocation.has("text");
  if (as_text && (invocation.has("prompt") || invocation.has("reference"))) {
    throw UsageError("--prompt and --reference add to the JSON, so they don't go with --text");
  }
  for (const std::string& id : gym.catalog.select(invocation.arguments)) {
    const Task& task = gym.catalog.task(id);
    if (as_text) {
      write_stdout(task.text);
      continue;
    }
    json::object record{{"task", task.id},
                        {"lang", task.lang},
                        {"difficulty", task.difficulty},
                        {"spec", task.spec_name},
                        {"spec_sha256", task.spec_sha256},
                        {"text", task.text}};
    if (task.is_repository()) {
      json::array& laws = record["laws"].emplace_array();
      for (const Item* law : task.posed.laws) laws.emplace_back(law->name);
    } else if (task.spec != nullptr && task.spec->cost) {
      record["cost"] = show(task.spec->cost);
    }
    if (invocation.has("prompt")) record["prompt"] = prompt_for(gym.pipeline, task, std::nullopt);
    if (invocation.has("reference")) record["reply"] = as_markdown(task, task.solution);
    print_line(record);
  }
  return Exit::Success;
}

}  // namespace b17::gym
