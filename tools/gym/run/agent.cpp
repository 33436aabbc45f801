#include "run/agent.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>

#include "b17/errors.hpp"
#include "b17/source.hpp"
#include "b17/support/digest.hpp"
#include "b17/support/files.hpp"
#include "b17/support/process.hpp"
#include "b17/support/text.hpp"
#include "records.hpp"

namespace b17::gym {
namespace {

json::object empty_call() {
  return {{"seconds", 0.0},        {"model", nullptr},      {"tokens_in", nullptr},
          {"tokens_out", nullptr}, {"tool_items", nullptr}, {"errors", json::array()},
          {"usage", nullptr},      {"response", ""}};
}

std::optional<std::string> how_it_failed(const ProcessResult& result) {
  constexpr std::size_t kTail = 400;
  if (result.timed_out) return "it passed its time limit";
  if (result.output_cut) return fmt::format("it printed over {} bytes", kMaxSourceBytes);
  if (result.signal != 0) return fmt::format("it died of signal {}", result.signal);
  if (result.exit_code == 0) return std::nullopt;
  const std::string_view said = trim(result.err);
  return fmt::format("it exited with code {}{}{}", result.exit_code, said.empty() ? "" : ": ",
                     said.substr(said.size() - std::min(kTail, said.size())));
}

void read_envelope(const Agent& agent, const std::string& output, json::object& call) {
  constexpr std::string_view kWhere = "the agent's output";
  const json::object envelope = parse_object(output, kWhere);
  for (const char* key : {"model", "tokens_in", "tokens_out", "tool_items", "usage"}) {
    call[key] = field_or_null(envelope, key);
  }
  json::array& errors = call.at("errors").as_array();
  if (const json::value told = field_or_null(envelope, "errors"); told.is_array()) {
    errors = told.get_array();
  } else if (!told.is_null()) {
    errors.push_back(told);
  }
  if (optional_text(envelope, "stop") == "safety")
    errors.emplace_back("a safety filter stopped it");
  if (agent.model && optional_text(envelope, "model") != agent.model) {
    errors.emplace_back(fmt::format("the model was {}, not {}", one_line_json(call.at("model")),
                                    one_line_json(json::value(*agent.model))));
  }
  if (errors.empty() || optional_text(envelope, "response")) {
    call["response"] = text_field(envelope, "response", kWhere);
  }
}

bool looks_secret(std::string name) {
  constexpr std::array kSigns{"KEY", "TOKEN", "SECRET", "PASS", "AUTH", "CREDENTIAL"};
  for (char& letter : name) {
    letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  }
  return std::ranges::any_of(
      kSigns, [&](const char* sign) { return name.find(sign) != std::string::npos; });
}

}  // namespace

json::object failed_call(const std::string& cause) {
  json::object call = empty_call();
  call.at("errors").as_array().emplace_back(cause);
  return call;
}

json::object call_agent(const Agent& agent, const Call& call, std::chrono::seconds timeout) {
  const TemporaryFolder folder;
  ProcessRequest request{.command = agent.command,
                         .input = call.prompt,
                         .folder = folder.path(),
                         .environment = agent.environment,
                         .timeout = timeout,
                         .max_output = kMaxSourceBytes};
  request.environment.emplace_back("B17_GYM_TASK", call.task);
  request.environment.emplace_back("B17_GYM_SAMPLE", std::to_string(call.sample));
  request.environment.emplace_back("B17_GYM_ITER", std::to_string(call.iter));
  const auto start = std::chrono::steady_clock::now();
  const ProcessResult result = run_process(request);
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;

  json::object record = empty_call();
  if (const auto cause = how_it_failed(result)) {
    record = failed_call(*cause);
  } else if (!agent.prints_json) {
    record["response"] = result.out;
  } else {
    try {
      read_envelope(agent, result.out, record);
    } catch (const UsageError& error) {
      record.at("errors").as_array().emplace_back(error.what());
    }
  }
  record["seconds"] = rounded(taken.count(), 3);
  return record;
}

json::object describe(const Agent& agent) {
  json::object description{{"cmd", json_strings(agent.written)}};
  for (const auto& [name, value] : agent.environment) {
    json::value& environment = description["env"];
    if (environment.is_null()) environment.emplace_object();
    // Run folders get published.
    environment.get_object()[name] = looks_secret(name) ? "sha256:" + sha256(value) : value;
  }
  description["version"] = nullptr;
  if (!agent.version_command.empty()) {
    const ProcessResult result = run_process({.command = agent.version_command,
                                              .environment = agent.environment,
                                              .timeout = std::chrono::minutes(2),
                                              .max_output = kMaxSourceBytes});
    if (const auto cause = how_it_failed(result)) {
      throw UsageError(fmt::format("cannot get the version of `{}`: {}", agent.name, *cause));
    }
    description["version"] = shorten(trim(result.out), 400);
  }
  description["output"] = agent.prints_json ? "json" : "text";
  description["model"] = or_null(agent.model);
  return description;
}

}  // namespace b17::gym
