// Diagnostics as SARIF 2.1.0, with the properties that GitHub's code scanning requires.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/kit/explanations.hpp"
#include "b17/kit/formats.hpp"
#include "b17/kit/scanner.hpp"
#include "b17/support/digest.hpp"
#include "b17/support/text.hpp"
#include "b17/support/unicode.hpp"
#include "b17/versions.hpp"

namespace b17 {
namespace {

constexpr std::size_t kLongestDescription = 1024;
constexpr std::size_t kFingerprintedTokens = 40;
constexpr std::size_t kFingerprintDigits = 16;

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

std::string_view spanned_text(const Diagnostic& diagnostic) {
  const Span& span = diagnostic.span;
  if (!diagnostic.source || span.begin > diagnostic.source->text.size()) return {};
  return std::string_view(diagnostic.source->text).substr(span.begin, span.end - span.begin);
}

// Its end is the column after its last character.
json::object sarif_region(const Diagnostic& diagnostic) {
  const Position start = diagnostic.span.position;
  const std::string_view text = spanned_text(diagnostic);
  const auto breaks = static_cast<std::size_t>(std::ranges::count(text, '\n'));
  const std::size_t last_line = width_of(text.substr(text.rfind('\n') + 1));
  return {{"startLine", start.line},
          {"startColumn", start.column},
          {"endLine", start.line + breaks},
          {"endColumn", (breaks == 0 ? start.column : 1) + last_line}};
}

// What a terminal shows, less the place, the code and the excerpt, which a viewer shows itself.
std::string sarif_message(Diagnostic diagnostic) {
  diagnostic.source = nullptr;
  const std::string shown = print(diagnostic);
  const std::string label = diagnostic.code + ": ";
  std::vector<std::string> lines = split(shown.substr(shown.find(label) + label.size()), '\n');
  for (std::string& line : lines) line = trim(line);
  return join(lines, "\n");
}

// It names one finding across commits, so it leaves out layout, positions and paths in the item.
std::string sarif_identity(const Diagnostic& diagnostic) {
  std::string identity = fmt::format("{}\n{}\n{}\n", diagnostic.code,
                                     diagnostic.node.substr(0, diagnostic.node.find_first_of("/@")),
                                     diagnostic.proof ? diagnostic.proof->goal : "");
  const std::string_view text = spanned_text(diagnostic);
  Scanner scanner(text);
  for (std::size_t count = 0; count < kFingerprintedTokens; ++count) {
    const Lexeme token = scanner.next();
    identity.append(text.substr(token.begin, token.end - token.begin)).append(" ");
  }
  return sha256(identity).substr(0, kFingerprintDigits);
}

json::object sarif_result(const Diagnostic& diagnostic, const std::string& uri,
                          const std::string& fingerprint) {
  const json::object place{{"artifactLocation", json::object{{"uri", uri}}},
                           {"region", sarif_region(diagnostic)}};
  json::array locations;
  locations.push_back(json::object{{"physicalLocation", place}});
  const json::object properties = to_json(diagnostic);
  return {{"ruleId", diagnostic.code},
          {"level", properties.at("severity")},
          {"message", json::object{{"text", sarif_message(diagnostic)}}},
          {"locations", locations},
          {"partialFingerprints", json::object{{"primaryLocationLineHash", fingerprint}}},
          {"properties", properties}};
}

// It says nothing of one file, so the logs of several can be joined.
json::object sarif_rule(const std::string& code, Spelling spelling) {
  const std::string unknown = fmt::format("A stage of the pipeline reported {}.", code);
  const CodePage page =
      page_of_code(code, spelling)
          .value_or(CodePage{unknown, {"The message of each result says what to do."}, unknown});
  const std::string prose(trim(page.rule + "\n\n" + join(page.details, "\n\n")));
  const std::size_t stop = page.rule.find(". ");
  const auto description = [](std::string_view text) {
    return json::object{{"text", shorten(text, kLongestDescription)}};
  };
  return {{"id", code},
          {"name", code},
          {"shortDescription",
           description(stop == std::string::npos ? page.rule : page.rule.substr(0, stop + 1))},
          {"fullDescription", description(page.rule)},
          {"help", json::object{{"text", prose}, {"markdown", page.markdown}}},
          {"defaultConfiguration",
           json::object{{"level", code.starts_with("W-") ? "warning" : "error"}}}};
}

}  // namespace

json::object to_sarif(const Diagnostics& diagnostics) {
  json::array results;
  std::map<std::string, Spelling> codes;  // each as its first result is spelt
  std::map<std::pair<std::string, std::string>, std::size_t> alike;  // in one file
  for (const Diagnostic& diagnostic : diagnostics) {
    const std::string uri = uri_of(diagnostic.source ? diagnostic.source->name : "-");
    const std::string identity = sarif_identity(diagnostic);
    const std::size_t number = ++alike[{uri, identity}];
    results.push_back(sarif_result(diagnostic, uri, fmt::format("{}:{}", identity, number)));
    codes.emplace(diagnostic.code,
                  diagnostic.source ? spelling_of(*diagnostic.source) : Spelling::SExpression);
  }
  json::array rules;
  for (const auto& [code, spelling] : codes) rules.push_back(sarif_rule(code, spelling));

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
