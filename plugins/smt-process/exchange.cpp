#include "exchange.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/kit/shuffle.hpp"
#include "b17/support/text.hpp"
#include "responses.hpp"

namespace b17::smt_process {
namespace {

constexpr std::size_t kMaxOutput = std::size_t{16} << 20U;

void replace_all(std::string& text, std::string_view from, const std::string& to) {
  for (std::size_t at = text.find(from); at != std::string::npos;
       at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
}

// The start of some output, on one line and safe for a terminal.
std::string excerpt(std::string_view output) {
  std::string text = shorten(trim(output), 200);
  std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' ' || byte > '~'; }, ' ');
  return fmt::format("`{}`", text);
}

std::optional<smt::Status> status_of(const Response& response) {
  if (response.text == "unsat") return smt::Status::Proved;
  if (response.text == "sat") return smt::Status::Model;
  if (response.text == "unknown") return smt::Status::GaveUp;
  return std::nullopt;
}

smt::Answer blame(const ProcessResult& result, std::string_view conduct) {
  std::string detail = fmt::format("the solver {}", conduct);
  if (!trim(result.err).empty()) detail += fmt::format("; it logged {}", excerpt(result.err));
  return {.status = smt::Status::Error, .detail = std::move(detail)};
}

// What is wrong with the responses, if they are not one answer and then `lists` lists.
std::optional<std::string> fault_in(const std::vector<Response>& responses, std::size_t lists) {
  for (std::size_t at = 0; at < responses.size(); ++at) {
    const Response& response = responses[at];
    if (response.is_error()) return "reported " + excerpt(response.text);
    if (at > 0 && status_of(response)) return "gave two answers";
    const bool fits =
        at == 0 ? status_of(response).has_value() : at <= lists && response.tokens.front() == "(";
    if (!fits) return fmt::format("printed {}, which is no answer", excerpt(response.text));
  }
  return std::nullopt;
}

}  // namespace

Exchange::Exchange(const Recipe& recipe, const smt::Query& query, const smt::Attempt& attempt)
    : recipe_(recipe),
      step_(recipe.steps.at(attempt.rung)),
      query_(query),
      budget_(attempt.budget != 0 ? attempt.budget : step_.rung.budget),
      seed_(attempt.seed) {}

std::string Exchange::filled(std::string text) const {
  replace_all(text, "{budget}", std::to_string(budget_));
  replace_all(text, "{seed}", std::to_string(seed_));
  return text;
}

std::string Exchange::script() const {
  std::vector<std::string> parts;
  if (!query_.watched.empty()) parts.emplace_back("(set-option :produce-models true)");
  parts.push_back(filled(recipe_.preamble));
  parts.push_back(filled(step_.preamble));
  const bool blasts = query_.formulas.has_bit_vectors();
  if (!recipe_.logic.empty()) {
    parts.push_back(fmt::format("(set-logic {})", blasts ? "QF_BV" : recipe_.logic));
  }
  // Not every solver has a seed, or heeds it.
  smt::Query reordered = query_;
  reordered.assumptions = smt::shuffled(query_.assumptions, seed_);
  parts.push_back(smt::to_smtlib(reordered));
  const bool has_own_check = blasts && !recipe_.bit_vector_check.empty();
  parts.push_back(filled(has_own_check ? recipe_.bit_vector_check : recipe_.check));
  parts.push_back(recipe_.units_command);
  if (!query_.watched.empty()) {
    parts.emplace_back("(get-value (");
    for (const smt::Expr term : query_.watched) parts.push_back(smt::to_smtlib(query_, term));
    parts.emplace_back("))");
  }
  parts.emplace_back("(exit)\n");
  return join(parts, "\n");
}

ProcessRequest Exchange::request() const {
  ProcessRequest request{.command = {recipe_.program}, .input = script(), .max_output = kMaxOutput};
  for (const std::string& each : recipe_.arguments) request.command.push_back(filled(each));
  for (const std::string& each : step_.arguments) request.command.push_back(filled(each));
  return request;
}

smt::Answer Exchange::read(const ProcessResult& result) const {
  if (result.output_cut) return blame(result, "printed more than 16 MiB");
  if (result.signal != 0) return blame(result, fmt::format("died: {}", strsignal(result.signal)));
  std::optional<std::vector<Response>> parsed = read_responses(result.out);
  if (!parsed) {
    return blame(result, fmt::format("printed {}, which is not SMT-LIB", excerpt(result.out)));
  }
  std::vector<Response>& responses = *parsed;

  const bool counts_units = !recipe_.units_command.empty();
  const bool watches = !query_.watched.empty();
  const std::size_t lists = static_cast<std::size_t>(counts_units) + (watches ? 1 : 0);
  const bool refused_values =
      watches && responses.size() == lists + 1 && responses.back().is_error();
  if (refused_values) responses.pop_back();
  if (const auto fault = fault_in(responses, lists)) return blame(result, *fault);
  if (result.exit_code != 0 && (!refused_values || result.exit_code != 1)) {
    return blame(result, fmt::format("exited with code {}", result.exit_code));
  }
  if (responses.empty()) return blame(result, "ended without an answer");

  smt::Answer answer{.status = *status_of(responses.front())};
  if (counts_units) {
    const auto units =
        responses.size() > 1 ? count_after(responses[1], recipe_.units_key) : std::nullopt;
    if (!units) return blame(result, fmt::format("reported no `{}`", recipe_.units_key));
    answer.units = *units;
  }
  if (answer.status == smt::Status::GaveUp && answer.units >= budget_) {
    answer.status = smt::Status::OutOfBudget;
  }
  if (watches && responses.size() == lists + 1 && answer.status != smt::Status::Proved) {
    answer.values = values_in(responses.back());
    if (answer.values.size() != query_.watched.size()) {
      return blame(result, "gave other values than it was asked for");
    }
  }
  return answer;
}

}  // namespace b17::smt_process
