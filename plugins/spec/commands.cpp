#include "commands.hpp"

#include <fmt/core.h>

#include <functional>
#include <string>
#include <utility>

#include "b17/stages/signing.hpp"
#include "b17/stages/trust.hpp"
#include "b17/support/files.hpp"
#include "files.hpp"

namespace b17::spec {
namespace {

struct Answer {
  json::value data;
  std::string text;
  bool finding = false;
};
using Modules = std::vector<ModulePtr>;
using Action = std::function<Answer(const Invocation&, const Modules&)>;

Answer sign(const Invocation& invocation, const Modules& modules) {
  const auto [module, spec] = find_spec(modules, invocation.arguments[1]);
  const std::string& reviewer = invocation.arguments[2];
  return {invocation.pipeline.get<Signer>().sign(*module, *spec, reviewer, invocation.text("key")),
          fmt::format("{} signed {} as {}\n", reviewer, spec->name, spec->spec_hash)};
}

Answer list_unsigned(const Invocation& invocation, const Modules& modules) {
  const Signatures& signatures = invocation.pipeline.get<Signatures>();
  json::array names;
  std::string text;
  for (const ModulePtr& module : modules) {
    for (const auto& status : signatures.status(*module, invocation.text("allowed-signers"))) {
      if (!status.is_signed) names.emplace_back(status.spec->name);
      text += fmt::format("{}: {}{}\n", status.spec->name,
                          status.is_signed ? "" : "UNSIGNED: ", status.detail);
    }
  }
  return {names, text, !names.empty()};
}

Exit run(const Invocation& invocation, const Action& action) {
  const bool as_text = invocation.choice("format", {"json", "text"}) == "text";
  const auto fail = [&](const char* message, Exit exit) {
    if (as_text) {
      fmt::print(stderr, "b17c: {}\n", message);
    } else {
      write_stdout(pretty_json(json::object{{"error", message}}, 1) + "\n");
    }
    return exit;
  };
  Answer answer;
  try {
    answer = action(invocation, open_modules(invocation.pipeline, invocation.arguments[0]));
  } catch (const BadFile& error) {
    return fail(error.what(), Exit::Rejected);
  } catch (const UsageError& error) {
    return fail(error.what(), Exit::BadUsage);
  }
  write_stdout(as_text ? answer.text : pretty_json(answer.data, 1) + "\n");
  return answer.finding ? Exit::Rejected : Exit::Success;
}

Command command(const std::string& word, std::string arguments, std::vector<Flag> flags,
                Action action) {
  flags.push_back({"format", "json|text", "JSON (the default), or text for a person"});
  return {"spec " + word, std::move(arguments), std::move(flags),
          [action = std::move(action)](const Invocation& call) { return run(call, action); }};
}

}  // namespace

std::vector<Command> commands() {
  return {
      command("sign", "FILE NAME REVIEWER", {{"key", "FILE", "sign with this SSH key"}}, sign),
      command("unsigned", "FILE",
              {{"allowed-signers", "FILE", "count only signatures by these SSH keys"}},
              list_unsigned),
  };
}

}  // namespace b17::spec
