// What `spec english` answers: the rendering by rule, and a model's if the pipeline names one.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "b17/module.hpp"
#include "b17/options.hpp"
#include "b17/support/json.hpp"

namespace b17::spec {

// A command that reads a prompt on its standard input and prints the reply.
struct Model {
  std::vector<std::string> command;
  std::optional<std::string> name;
  std::vector<std::string> version_command;
  std::chrono::seconds timeout{};
};

// From the stage's `model` option.
std::optional<Model> configured_model(const Options& options);

// `{cli, model, version, prompt_sha256, reply, error, specs, disagreements, by_rule}`, for one
// spec or lemma, or with no `only` for all the module's specs.
json::object paraphrase(const Module& module, const Item* only, const std::optional<Model>& model);

}  // namespace b17::spec
