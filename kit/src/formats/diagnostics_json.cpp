// Diagnostics as JSON.
#include <algorithm>
#include <array>
#include <ranges>

#include "b17/kit/formats.hpp"

namespace b17 {
namespace {

constexpr std::size_t kLongestTerm = 1U << 16U;
constexpr std::size_t kShownElements = 8;

std::string_view severity_name(Severity severity) {
  return severity == Severity::Error ? "error" : "warning";
}

// JSON readers lose digits past 64 bits, so a larger integer is written as a term.
json::value integer_json(const Integer& number) {
  return number.fits_i64() ? json::value(number.to_i64()) : json::value(number.str());
}

// A scalar, or sequences of them, which JSON can hold in either spelling.
bool is_numbers(const Value& value) {
  if (value.shape() == Value::Shape::Tuple || value.shape() == Value::Shape::Data) return false;
  const Values& elements = value.parts();
  return std::ranges::all_of(elements | std::views::take(kShownElements), is_numbers);
}

void add_counterexample(json::object& object, const Counterexample& example) {
  json::object inputs;
  for (std::size_t i = 0; i < example.names.size(); ++i) {
    const bool is_term = !example.texts.empty() && !is_numbers(example.values[i]);
    inputs[example.names[i]] =
        is_term ? json::value(example.texts[i]) : counterexample_json(example.values[i]);
  }
  object["counterexample"] = std::move(inputs);
  object["reproduced"] = example.reproduced ? json::value(*example.reproduced) : json::value();
  if (!example.outcome.empty()) object["run"] = example.outcome;
  if (example.steps && example.bound) {
    object["steps"] = integer_json(*example.steps);
    object["bound"] = integer_json(*example.bound);
  }
}

json::array repairs_json(const Diagnostic& diagnostic) {
  json::array repairs;
  for (const Edit& edit : diagnostic.repairs) repairs.push_back(to_json(edit));
  return repairs;
}

}  // namespace

json::value counterexample_json(const Value& value) {
  if (value.shape() == Value::Shape::Bool) return value.as_bool();
  if (value.shape() == Value::Shape::Integer) return integer_json(value.as_integer());
  if (value.shape() != Value::Shape::Sequence) return json::string(print(value, kLongestTerm));

  const Values& elements = value.parts();
  json::array prefix;
  for (std::size_t i = 0; i < std::min(elements.size(), kShownElements); ++i) {
    prefix.push_back(counterexample_json(elements[i]));
  }
  if (elements.size() <= kShownElements) return prefix;
  return json::object{{"len", elements.size()}, {"prefix", prefix}};
}

json::object to_json(const Edit& edit) {
  constexpr std::array<std::string_view, 3> kOperations{"add", "replace", "delete"};
  json::object object{{"op", kOperations.at(static_cast<std::size_t>(edit.operation))},
                      {"target", edit.target},
                      {"hash", edit.hash}};
  if (!edit.piece.empty()) object["piece"] = edit.piece;
  if (edit.operation != Edit::Operation::Delete) object["text"] = edit.text;
  return object;
}

json::object to_json(const Diagnostic& diagnostic) {
  json::object object{{"code", diagnostic.code},
                      {"severity", severity_name(diagnostic.severity)},
                      {"node", diagnostic.node},
                      {"message", diagnostic.message}};
  if (const auto& proof = diagnostic.proof) {
    object["goal"] = proof->goal;
    if (proof->counterexample) add_counterexample(object, *proof->counterexample);
    object["context"] = json_strings(proof->context);
    object["repairs"] = repairs_json(diagnostic);
    object["dependents"] = json_strings(proof->dependents);
    object["budget_used"] = proof->budget_used;
    object["status"] = proof->status;
    if (!proof->failing_part.empty()) object["failing_part"] = proof->failing_part;
    if (proof->gave_up_early) object["gave_up_early"] = true;
    if (!proof->same_cause.empty()) object["same_cause"] = json_strings(proof->same_cause);
    if (!proof->not_pursued.empty()) object["not_pursued"] = json_strings(proof->not_pursued);
  } else if (!diagnostic.repairs.empty()) {
    object["repairs"] = repairs_json(diagnostic);
  }
  if (!diagnostic.notes.empty()) object["notes"] = json_strings(diagnostic.notes);
  if (!diagnostic.help.empty()) object["help"] = diagnostic.help;
  if (diagnostic.source) object["file"] = diagnostic.source->name;
  return object;
}

json::array to_json(const Diagnostics& diagnostics) {
  json::array array;
  for (const Diagnostic& diagnostic : diagnostics) array.push_back(to_json(diagnostic));
  return array;
}

}  // namespace b17
