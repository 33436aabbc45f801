#include "english/paraphrase.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "b17/errors.hpp"
#include "b17/kit/contracts.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/support/digest.hpp"
#include "b17/support/log.hpp"
#include "b17/support/process.hpp"
#include "b17/support/text.hpp"
#include "b17/views.hpp"
#include "english/english.hpp"

namespace b17::spec {
namespace {

constexpr std::size_t kLongestReply = std::size_t{1} << 20U;
constexpr std::size_t kLongestComplaint = 300;
constexpr std::size_t kMostStarts = 64;

// The model doesn't see the header here, so that it can't just repeat it.
constexpr std::string_view kTranslate =
    "These are contracts in Babel-17, {} language. A `spec` gives a function's "
    "parameters, its results, what it `requires` and what it `ensures`. A `{}` or `data` item "
    "is a definition.\n\n{}\nSay in plain English what each spec demands and what it leaves free. "
    "Go by the clauses, not by what the names suggest. Reply with one JSON object: "
    "{{\"specs\": {{NAME: TEXT}}}}\n";
constexpr std::string_view kCompare =
    "The author of a module describes it so:\n\n{}\n\nIts formal contracts say:\n\n{}\n\nList each "
    "thing that the author claims and the contracts don't demand, or that the two contradict each "
    "other on. Reply with one JSON object, whose list is empty if they agree: "
    "{{\"disagreements\": [TEXT]}}\n";

class BadReply : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

std::string ask(const Model& model, const std::vector<std::string>& command, std::string prompt) {
  ProcessResult result;
  try {
    result = run_process({.command = command,
                          .input = std::move(prompt),
                          .timeout = model.timeout,
                          .max_output = kLongestReply});
  } catch (const UsageError& error) {
    throw BadReply(error.what());
  }
  if (result.timed_out) {
    throw BadReply(fmt::format("{} gave no reply in {} s", command[0], model.timeout.count()));
  }
  if (result.output_cut) {
    throw BadReply(fmt::format("{} printed more than {} bytes", command[0], kLongestReply));
  }
  if (result.exit_code != 0) {
    throw BadReply(fmt::format("{} failed with {} {}: {}", command[0],
                               result.signal != 0 ? "signal" : "exit code",
                               result.signal != 0 ? result.signal : result.exit_code,
                               shorten(trim(result.err), kLongestComplaint)));
  }
  return result.out;
}

// The text up to the brace that closes its first one.
std::string_view balanced(std::string_view text) {
  std::size_t depth = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (in_string && text[at] == '\\') {
      ++at;
    } else if (text[at] == '"') {
      in_string = !in_string;
    } else if (!in_string && text[at] == '{') {
      ++depth;
    } else if (!in_string && text[at] == '}' && --depth == 0) {
      return text.substr(0, at + 1);
    }
  }
  return text;
}

// Models put prose and fences around their JSON.
json::value field_of(std::string_view reply, std::string_view key) {
  std::size_t start = reply.find('{');
  for (std::size_t tries = 0; start != std::string_view::npos && tries < kMostStarts; ++tries) {
    try {
      const json::value found = parse_json(balanced(reply.substr(start)), "the reply");
      if (const json::value* field = found.as_object().if_contains(key)) return *field;
    } catch (const UsageError& error) {
      log_debug(error.what());
    }
    start = reply.find('{', start + 1);
  }
  throw BadReply(fmt::format("the reply holds no JSON object with `{}`", key));
}

std::string contracts_text(const std::vector<const Item*>& specs) {
  std::vector<const Item*> items = specs;
  for (const Item* spec : specs) {
    for (const Item* item : definitions_behind(*spec)) {
      if (std::ranges::count(items, item) == 0) items.push_back(item);
    }
  }
  const Spelling spelling = specs.front()->declaration.tree().spelling();
  std::string text;
  for (const Item* item : items) text += show(item->declaration, spelling) + "\n";
  return text;
}

// With no `header`, the model's texts are compared with nothing.
void add_model_answers(Term header, const std::vector<const Item*>& specs, const Model& model,
                       json::object& answer) {
  if (!model.version_command.empty())
    answer["version"] = trim(ask(model, model.version_command, ""));
  const auto exchange = [&](const std::string& prompt, json::object& record, std::string_view key) {
    record["prompt_sha256"] = sha256(prompt);
    const std::string reply = ask(model, model.command, prompt);
    record["reply"] = reply;
    return field_of(reply, key);
  };

  const bool is_infix = specs.front()->declaration.tree().spelling() == Spelling::Infix;
  const json::value given =
      exchange(fmt::format(kTranslate, is_infix ? "a Rust-like" : "an S-expression",
                           is_infix ? "ghost fn" : "ghost-fn", contracts_text(specs)),
               answer, "specs");
  json::object texts;
  for (const Item* spec : specs) {
    const json::value* text =
        given.is_object() ? given.get_object().if_contains(spec->name) : nullptr;
    if (text == nullptr || !text->is_string()) {
      throw BadReply(fmt::format("the reply has no text for the spec `{}`", spec->name));
    }
    texts[spec->name] = *text;
  }
  answer["specs"] = texts;
  if (!header) return;

  const std::string prompt = fmt::format(kCompare, show(header), pretty_json(texts, 1));
  json::value found = exchange(prompt, answer["comparison"].emplace_object(), "disagreements");
  if (!found.is_array() || !std::ranges::all_of(found.get_array(), &json::value::is_string)) {
    throw BadReply("the reply's `disagreements` is not a list of strings");
  }
  answer["disagreements"] = std::move(found);
}

}  // namespace

std::optional<Model> configured_model(const Options& options) {
  constexpr std::int64_t kUsualSeconds = 600;
  constexpr std::int64_t kMostSeconds = 86'400;
  if (!options.has("model")) return std::nullopt;
  const Options given = options.map("model");
  given.allow_only({"command", "name", "version_command", "timeout"});
  Model model{
      given.list("command").value_or(std::vector<std::string>()), given.text("name"),
      given.list("version_command").value_or(std::vector<std::string>()),
      std::chrono::seconds(given.integer("timeout", 1, kMostSeconds).value_or(kUsualSeconds))};
  if (model.command.empty()) {
    given.fail("command", "`model` needs a `command`: a list of the program and its arguments");
  }
  return model;
}

json::object paraphrase(const Module& module, const Item* only, const std::optional<Model>& model) {
  std::vector<const Item*> specs = module.own_items();
  std::erase_if(specs, [](const Item* item) { return item->kind != Kind::Spec; });
  if (only != nullptr) specs = {only};
  json::object by_rule;
  for (const Item* spec : specs) by_rule[spec->name] = in_english(module, *spec);
  json::object answer;
  for (const char* key : {"cli", "model", "version", "prompt_sha256", "reply", "error"}) {
    answer[key] = nullptr;
  }
  answer["specs"] = by_rule;
  answer["disagreements"] = json::array();
  if (!model || specs.empty()) return answer;
  answer["cli"] = model->command.front();
  if (model->name) answer["model"] = *model->name;
  answer["specs"] = json::object();
  answer["by_rule"] = std::move(by_rule);
  try {
    // The header speaks of the whole module, so one item would always fall short of it.
    const Term header = only == nullptr ? view::Module(module.tree().root()).header : Term();
    add_model_answers(header, specs, *model, answer);
  } catch (const BadReply& error) {
    answer["error"] = error.what();
  }
  return answer;
}

}  // namespace b17::spec
