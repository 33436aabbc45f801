#include "command/verify_output.hpp"

#include <algorithm>
#include <cstdio>
#include <string>
#include <utility>

#include "b17/kit/formats.hpp"
#include "b17/support/files.hpp"
#include "report/certificate.hpp"

namespace b17::verifier {
namespace {

void append(json::array& all, const json::value& more) {
  all.insert(all.end(), more.as_array().begin(), more.as_array().end());
}

json::object joined_sarif(const json::array& logs) {
  json::object joined = to_sarif({});
  json::value& run = joined.at("runs").as_array().at(0);
  json::array& rules = run.at("tool").at("driver").at("rules").as_array();
  for (const json::value& log : logs) {
    append(run.at("results").as_array(), log.at_pointer("/runs/0/results"));
    for (const json::value& rule : log.at_pointer("/runs/0/tool/driver/rules").as_array()) {
      // A rule's help is in the spelling of its log's file, and an ID may be listed only once.
      const auto is_it = [&](const json::value& known) { return known.at("id") == rule.at("id"); };
      if (std::ranges::none_of(rules, is_it)) rules.push_back(rule);
    }
  }
  return joined;
}

void write_json(const std::string& path, const json::value& value) {
  const std::string text = pretty_json(value, 2) + "\n";
  if (path == "-") {
    write_stdout(text);
  } else {
    write_atomically(path, text);
  }
}

}  // namespace

void VerifyOutput::add(const json::object& result) {
  ++files_;
  exit_ = std::max(exit_, static_cast<Exit>(result.at("exit").to_number<int>()));
  const json::value& diagnostics = result.at("diagnostics");
  if (flags_.proofs == "-") {
    print_summary(diagnostics.as_string());
  } else if (flags_.format == Format::Text) {
    write_stdout(diagnostics.as_string());
  }
  if (flags_.format == Format::Json) append(diagnostics_, diagnostics);
  if (flags_.format == Format::Sarif) diagnostics_.push_back(diagnostics);
  print_summary(result.at("summary").as_string());
  if (const json::value* report = result.if_contains("report")) reports_.push_back(*report);
  if (const json::value* records = result.if_contains("certificate")) append(records_, *records);
}

void VerifyOutput::print_summary(const json::string& summary) const {
  // Standard output that holds JSON holds nothing else.
  if (flags_.format == Format::Text && flags_.report != "-" && flags_.certificate != "-" &&
      flags_.proofs != "-") {
    write_stdout(summary);
  } else {
    std::fputs(summary.c_str(), stderr);
  }
}

Exit VerifyOutput::finish() {
  if (flags_.format == Format::Json) write_json("-", diagnostics_);
  if (flags_.format == Format::Sarif) write_json("-", joined_sarif(diagnostics_));
  if (flags_.report && files_ > 1) write_json(*flags_.report, reports_);
  if (flags_.report && files_ == 1 && !reports_.empty()) write_json(*flags_.report, reports_[0]);
  if (flags_.certificate) write_json(*flags_.certificate, certificate(std::move(records_)));
  return exit_;
}

}  // namespace b17::verifier
