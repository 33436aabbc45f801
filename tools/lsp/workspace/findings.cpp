#include "workspace/findings.hpp"

#include <fmt/core.h>

#include <cstddef>
#include <cstdint>
#include <utility>

#include "b17/kit/edits.hpp"
#include "b17/support/text.hpp"
#include "protocol/params.hpp"

namespace b17::lsp {
namespace {

std::string describe_input(const Counterexample& example) {
  constexpr std::size_t kLongestValue = 200;
  std::vector<std::string> parts;
  for (std::size_t at = 0; at < example.names.size() && at < example.values.size(); ++at) {
    const std::string value =
        at < example.texts.size() ? example.texts[at] : print(example.values[at]);
    parts.push_back(fmt::format("{} = {}", example.names[at], shorten(value, kLongestValue)));
  }
  const std::string input = parts.empty() ? "no arguments" : join(parts, ", ");
  if (example.reproduced != true) return "candidate input, which no run confirms: " + input;
  return "counterexample: " + input;
}

// What the command line prints below the first line and the excerpt.
std::string details_of(Diagnostic diagnostic) {
  diagnostic.source = nullptr;
  std::string details;
  const std::vector<std::string> lines = split(print(diagnostic), '\n');
  for (std::size_t at = 1; at < lines.size(); ++at) details.append("\n").append(trim(lines[at]));
  if (diagnostic.proof && diagnostic.proof->gave_up_early) {
    details += "\nnote: saving the file tries this at full effort";
  }
  return details;
}

std::optional<Splice> repair_of(const Diagnostic& diagnostic, const Source& source) {
  if (diagnostic.repairs.empty()) return std::nullopt;
  try {
    return difference(source.text, apply_edits(source, diagnostic.repairs));
  } catch (const EditRefused&) {
    return std::nullopt;
  }
}

}  // namespace

std::vector<Finding> findings_of(const Diagnostics& diagnostics, const Source& source) {
  std::vector<Finding> findings;
  for (const Diagnostic& diagnostic : diagnostics) {
    Finding finding{.is_error = diagnostic.severity == Severity::Error,
                    .code = diagnostic.code,
                    .message = readable_message(diagnostic) + details_of(diagnostic)};
    if (diagnostic.source && diagnostic.source->name != source.name) {
      finding.message = fmt::format("{}:{}: {}", diagnostic.source->name,
                                    diagnostic.span.position.line, finding.message);
    } else {
      finding.extent = {diagnostic.span.begin, diagnostic.span.end};
      finding.repair = repair_of(diagnostic, source);
    }
    if (diagnostic.proof && diagnostic.proof->counterexample) {
      finding.counterexample = describe_input(*diagnostic.proof->counterexample);
    }
    findings.push_back(std::move(finding));
  }
  return findings;
}

json::object to_diagnostic(const Finding& finding, const Lines& lines) {
  constexpr int kErrorSeverity = 1;
  constexpr int kWarningSeverity = 2;
  json::object diagnostic{{"range", lines.range(finding.extent)},
                          {"severity", finding.is_error ? kErrorSeverity : kWarningSeverity},
                          {"source", "b17c"},
                          {"message", finding.message}};
  if (!finding.code.empty()) diagnostic["code"] = finding.code;
  return diagnostic;
}

json::array pack_findings(const std::vector<Finding>& findings) {
  json::array packed;
  for (const Finding& finding : findings) {
    json::object object{
        {"begin", finding.extent.begin}, {"end", finding.extent.end},
        {"is_error", finding.is_error},  {"code", finding.code},
        {"message", finding.message},    {"counterexample", finding.counterexample}};
    if (const auto& repair = finding.repair) {
      object["repair"] =
          json::object{{"begin", repair->begin}, {"end", repair->end}, {"text", repair->text}};
    }
    packed.emplace_back(std::move(object));
  }
  return packed;
}

std::vector<Finding> unpack_findings(const json::array& packed) {
  const auto extent_in = [](const json::object& object) {
    return Extent{static_cast<std::uint32_t>(integer_in(object, "begin")),
                  static_cast<std::uint32_t>(integer_in(object, "end"))};
  };
  std::vector<Finding> findings;
  for (const json::value& value : packed) {
    const json::object& object = value.as_object();
    findings.push_back({extent_in(object), object.at("is_error").as_bool(),
                        string_in(object, "code"), string_in(object, "message"),
                        string_in(object, "counterexample")});
    if (const json::value* repair = object.if_contains("repair")) {
      const Extent extent = extent_in(repair->as_object());
      findings.back().repair =
          Splice{extent.begin, extent.end, string_in(repair->as_object(), "text")};
    }
  }
  return findings;
}

}  // namespace b17::lsp
