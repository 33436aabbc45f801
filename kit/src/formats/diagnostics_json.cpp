// Diagnostics as JSON and as SARIF.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <set>

#include "b17/kit/formats.hpp"
#include "b17/versions.hpp"

namespace b17 {
namespace {

constexpr std::size_t kShownElements = 8;

std::string_view severity_name(Severity severity) {
  return severity == Severity::Error ? "error" : "warning";
}

// JSON readers lose digits past 64 bits, so a larger integer is written as a term.
json::value integer_json(const Integer& number) {
  return number.fits_i64() ? json::value(number.to_i64()) : json::value(number.str());
}

void add_counterexample(json::object& object, const Counterexample& example) {
  json::object inputs;
  for (std::size_t i = 0; i < example.names.size(); ++i) {
    inputs[example.names[i]] = counterexample_json(example.values[i]);
  }
  object["counterexample"] = std::move(inputs);
  object["reproduced"] = example.reproduced ? json::value(*example.reproduced) : json::value();
  if (!example.outcome.empty()) object["run"] = example.outcome;
}

json::array repairs_json(const Diagnostic& diagnostic) {
  json::array repairs;
  for (const Edit& edit : diagnostic.repairs) repairs.push_back(to_json(edit));
  return repairs;
}

std::string uri_of(std::string_view path) {
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (const char c : path) {
    const auto byte = static_cast<unsigned char>(c);
    const bool plain = (byte < 0x80 && std::isalnum(byte) != 0) ||
                       std::string_view("/-._~").find(c) != std::string_view::npos;
    uri += plain ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return uri;
}

json::object sarif_result(const Diagnostic& diagnostic) {
  std::string text = diagnostic.message;
  if (diagnostic.proof) text += ": " + diagnostic.proof->goal;
  for (const std::string& note : diagnostic.notes) text += "\n" + note;
  if (!diagnostic.help.empty()) text += "\n" + diagnostic.help;

  const json::object place{
      {"artifactLocation",
       json::object{{"uri", uri_of(diagnostic.source ? diagnostic.source->name : "-")}}},
      {"region", json::object{{"startLine", diagnostic.span.position.line},
                              {"startColumn", diagnostic.span.position.column}}}};
  json::array locations;
  locations.push_back(json::object{{"physicalLocation", place}});
  return {{"ruleId", diagnostic.code},
          {"level", severity_name(diagnostic.severity)},
          {"message", json::object{{"text", text}}},
          {"locations", locations},
          {"properties", to_json(diagnostic)}};
}

}  // namespace

json::value counterexample_json(const Value& value) {
  if (value.shape() == Value::Shape::Bool) return value.as_bool();
  if (value.shape() == Value::Shape::Integer) return integer_json(value.as_integer());
  if (value.shape() != Value::Shape::Sequence) return json::string(print(value));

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

json::object to_sarif(const Diagnostics& diagnostics) {
  json::array results;
  std::set<std::string> codes;
  for (const Diagnostic& diagnostic : diagnostics) {
    results.push_back(sarif_result(diagnostic));
    codes.insert(diagnostic.code);
  }
  json::array rules;
  for (const std::string& code : codes) rules.push_back(json::object{{"id", code}});

  const json::object driver{{"name", "b17c"}, {"version", kToolchainVersion}, {"rules", rules}};
  json::array runs;
  runs.push_back(json::object{{"tool", json::object{{"driver", driver}}},
                              {"columnKind", "unicodeCodePoints"},
                              {"results", results}});
  return {{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
          {"version", "2.1.0"},
          {"runs", runs}};
}

}  // namespace b17
