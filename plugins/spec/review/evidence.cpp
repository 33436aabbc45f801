#include "review/evidence.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <utility>

#include "b17/errors.hpp"
#include "b17/kit/contracts.hpp"
#include "b17/kit/law_tester.hpp"
#include "b17/kit/run_types.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/kit/term_builder.hpp"
#include "claims/challenges.hpp"
#include "claims/vacuity.hpp"
#include "command/prose.hpp"
#include "examples/examples.hpp"
#include "examples/witness.hpp"

namespace b17::spec::review {
namespace {

using Ruling = Example::Ruling;

constexpr std::size_t kShownInputs = 3;
constexpr std::size_t kShownForbidden = 2;  // for each input
constexpr std::size_t kShownExcluded = 2;
constexpr std::size_t kMostUndecided = 5;
constexpr std::size_t kDraws = 12;
constexpr std::size_t kMostNearInputs = 120;
constexpr std::uint64_t kSteps = 300'000;

InputRequest plain_draws() { return {.count = kDraws, .max_draws = 100, .search = false}; }
InputRequest guided_search() { return {.count = kShownInputs, .max_draws = 0, .solve = false}; }

std::string string_of(const json::value& value) { return std::string(value.as_string()); }

std::vector<std::string> strings_at(const json::object& entry, std::string_view key) {
  std::vector<std::string> strings;
  for (const json::value& each : list_at(entry, key)) strings.push_back(string_of(each));
  return strings;
}

// The smallest and then middling ones, since tiny inputs say little and large ones are hard to
// read.
Rows spread(const Rows& rows) {
  const std::size_t count = std::min(rows.size(), kShownInputs);
  Rows picked;
  for (std::size_t at = 0; at < count; ++at)
    picked.push_back(rows[std::max(at, at * rows.size() / (2 * count))]);
  return picked;
}

class Inquiry {
 public:
  explicit Inquiry(Subject& subject) : subject_(subject), item_(subject.item()) {}

  Evidence run() {
    try {
      examine();
    } catch (const UsageError& error) {
      note("The examination stopped early:", {error.what()});
    }
    return std::move(found_);
  }

 private:
  void examine() {
    const bool is_vacuous = item_.kind == Kind::Spec && !read_vacuity(vacuity(subject_));
    if (!subject_.has_values())
      return note("It takes or gives a handle, so there are no values to try it on.");
    if (is_vacuous) return exclude_inputs();
    if (item_.kind == Kind::Spec) {
      for (const json::value& entry : witness(subject_)) read_witness(entry.as_object());
      add_clause_examples();
    } else if (item_.kind == Kind::Lemma) {
      test_law();
    } else if (!item_.is_extern) {
      evaluate_function();
    }
    exclude_inputs();
  }

  void note(std::string words, std::vector<std::string> code = {}) {
    found_.notes.push_back({std::move(words), std::move(code)});
  }
  // The first example of each flaw is enough.
  void flag(std::string words, std::vector<std::string> code = {}) {
    if (std::ranges::count(found_.findings, words, &Remark::words) == 0)
      found_.findings.push_back({std::move(words), std::move(code)});
  }
  void add(Ruling ruling, std::string input, std::string output, Remark why = {}) {
    found_.examples.push_back({ruling, std::move(input), std::move(output), std::move(why)});
  }

  std::string leading_to(const std::string& input, const std::string& output) const {
    return item_.parameters.empty() ? output : input + " → " + output;
  }

  // A law's values may be sets and maps, which only a literal can show.
  std::string input_text(const Values& input) const {
    if (item_.kind == Kind::Spec) return named_terms(item_.parameters, subject_.input_terms(input));
    const Module& module = *subject_.module();
    json::array terms;
    for (const Value& value : input) {
      const Type type = subject_.type_of(*item_.parameters[terms.size()]);
      terms.emplace_back(show(build::literal(module, type, value), module.tree().spelling()));
    }
    return named_terms(item_.parameters, terms);
  }

  void tell_of_no_input(bool is_proved) {
    const bool is_by_contradiction =
        item_.kind == Kind::Lemma &&
        std::ranges::count(item_.postconditions, Kind::False, &Term::kind) > 0;
    if (is_proved && is_by_contradiction) {
      note("It is proved that no input meets its requires, as it sets out to show.");
    } else if (is_proved) {
      flag("It is proved that no input meets its requires, so it promises nothing.");
    } else if (!item_.preconditions.empty()) {
      note("Undecided: no input was found that meets its requires.");
    }
  }

  // False if no input meets the `requires`, when nothing more is worth saying.
  bool read_vacuity(const json::object& report) {
    const json::value& verdict = report.at("requires").at("verdict");
    if (verdict != "satisfiable") tell_of_no_input(verdict == "vacuous");
    if (verdict == "vacuous") return false;
    clauses_ = report.at("ensures").as_array();
    std::vector<std::string> trivial;
    for (const json::value& entry : clauses_) {
      const std::string clause = string_of(entry.at("clause"));
      if (entry.at("trivial") == true) trivial.push_back(clause);
      if (entry.at("trivial").is_null())
        note("Undecided: no result was found that this clause forbids:", {clause});
    }
    if (!trivial.empty()) flag("This holds of any result, so it forbids nothing:", trivial);
    for (const json::value& entry : report.at("shortcuts").as_array()) read_shortcut(entry);
    if (const json::value* slack = report.if_contains("cost")) read_slack(*slack);
    return true;
  }

  void read_shortcut(const json::value& shortcut) {
    if (shortcut.at("kind") == "panic") return flag("A def that always panics meets it.");
    const std::string returns = named_outputs(item_, shortcut.at("returns"));
    const char* how = shortcut.at("kind") == "constant" ? "always" : "just";
    if (shortcut.at("verdict") == "proved") {
      flag(fmt::format("It is met by a def that {} returns:", how), {returns});
    } else {
      note(fmt::format("Undecided: on all inputs tried, it is met by a def that {} returns:", how),
           {returns});
    }
  }

  void read_slack(const json::value& slack) {
    const json::value& verdict = slack.at("verdict");
    if (verdict == "unmeasured")
      return note("Its cost was not measured: there is no def to run, or no input for it.");
    const json::value& last = slack.at("runs").as_array().back();
    const std::string counts =
        fmt::format("takes {} step{} where the bound is {}", one_line_json(last.at("steps")),
                    last.at("steps") == 1 ? "" : "s", one_line_json(last.at("bound")));
    if (verdict == "exceeded") {
      return flag(fmt::format("The def breaks its cost: it {}, for:", counts),
                  {named_terms(item_.parameters, slack.at("input"))});
    }
    note(fmt::format("The costliest run that was found {}.{}", counts,
                     verdict == "fits" ? ""
                                       : " So the bound may let a slower method through. That is "
                                         "measured, not proved."));
  }

  void read_witness(const json::object& entry) {
    if (entry.at("input").is_null()) return;
    const std::string input = named_terms(item_.parameters, entry.at("input"));
    read_answer(input, entry);
    for (const json::value& other : list_at(entry, "also_allowed")) {
      add(Ruling::Allowed, input, named_outputs(item_, other));
      if (!entry.contains("allowed")) continue;
      flag("It allows more than one answer, which is right only if any of them will do:",
           {leading_to(input, named_outputs(item_, entry.at("allowed"))),
            named_outputs(item_, other)});
    }
    std::size_t shown = 0;
    for (const json::value& other : list_at(entry, "forbidden")) {
      if (shown++ < kShownForbidden)
        forbid(input, other.at("output"), strings_at(other.as_object(), "breaks"));
    }
    if (entry.contains("unique") && !std::exchange(is_unique_, true))
      note("It is proved that no input has two answers.");
  }

  void read_answer(const std::string& input, const json::object& entry) {
    const std::vector<std::string> broken = strings_at(entry, "breaks");
    const Remark unchecked{"no run could judge", strings_at(entry, "unchecked")};
    if (const json::value* allowed = entry.if_contains("allowed")) {
      add(Ruling::Allowed, input, named_outputs(item_, *allowed));
    } else if (const json::value* panic = entry.if_contains("allowed_outcome")) {
      unchecked.code.empty() ? add(Ruling::Allowed, input, string_of(*panic))
                             : add(Ruling::Undecided, input, string_of(*panic), unchecked);
    } else if (const json::value* outcome = entry.if_contains("outcome")) {
      if (outcome->as_string().starts_with(outcome_name(Outcome::Limit)))
        return add(Ruling::Undecided, input, "", {"the def ran for too long"});
      flag("On this input the def gives no result:", {leading_to(input, string_of(*outcome))});
    } else if (entry.at("output") == "none") {
      add(Ruling::Forbidden, input, "", {"it is proved that no result meets the spec"});
      if (entry.contains("challenge")) flag("No result meets it on this input:", {input});
    } else if (entry.at("output") == "unknown") {
      add(Ruling::Undecided, input, "", {"no result was found that meets the spec"});
    } else if (broken.empty()) {
      add(Ruling::Undecided, input, named_outputs(item_, entry.at("output")), unchecked);
    } else {
      forbid(input, entry.at("output"), broken);
      flag("The def's own answer breaks it:",
           {leading_to(input, named_outputs(item_, entry.at("output")))});
    }
  }

  void forbid(const std::string& input, const json::value& output,
              std::vector<std::string> broken) {
    add(Ruling::Forbidden, input, named_outputs(item_, output), {"breaks", std::move(broken)});
  }

  // So that each clause is seen to forbid something.
  void add_clause_examples() {
    for (const json::value& entry : clauses_) {
      const json::value* example = entry.as_object().if_contains("false_at");
      const std::string clause = string_of(entry.at("clause"));
      const bool is_shown = std::ranges::any_of(found_.examples, [&](const Example& other) {
        return other.ruling == Ruling::Forbidden && std::ranges::count(other.why.code, clause) > 0;
      });
      if (example == nullptr || is_shown) continue;
      forbid(named_terms(item_.parameters, example->at("input")), example->at("output"), {clause});
    }
  }

  // The smallest input, and those a few edits from it. Their parts are much alike, so they often
  // meet a `requires` that no draw would, and they are easy to read.
  Rows near_smallest() const {
    Values smallest;
    for (const Variable* parameter : item_.parameters) {
      auto value = subject_.source().smallest(*subject_.module(), subject_.type_of(*parameter));
      if (!value) return {};
      smallest.push_back(std::move(*value));
    }
    Rows rows(1, smallest);
    for (std::size_t next = 0; next < rows.size() && rows.size() < kMostNearInputs; ++next) {
      for (Values& row : subject_.neighbours(item_.parameters, rows[next])) {
        if (std::ranges::count(rows, row) == 0) rows.push_back(std::move(row));
      }
    }
    rows.resize(std::min(rows.size(), kMostNearInputs));
    return rows;
  }

  // A guided search takes long where it finds nothing, so a brief look makes none.
  Rows law_inputs(LawTester& tester) const {
    Rows inputs = tester.inputs(item_, plain_draws());
    std::size_t undecided = 0;
    std::size_t admitted = 0;
    for (Values& input : near_smallest()) {
      if (undecided >= kMostUndecided || admitted >= kDraws) break;
      const Truth truth = subject_.admits(input);
      if (truth == Truth::Unknown) ++undecided;
      if (truth != Truth::True) continue;
      ++admitted;
      inputs.push_back(std::move(input));
    }
    if (inputs.empty() && !subject_.is_brief()) inputs = tester.inputs(item_, guided_search());
    sort_small_first(inputs);
    return inputs;
  }

  void test_law() {
    LawTester tester(subject_.pipeline(), subject_.module());
    const Rows inputs = law_inputs(tester);
    // Nothing is proved of a clause that applies a spec with no def.
    const bool has_defs = std::ranges::none_of(definitions_behind(item_),
                                               [](const Item* other) { return lacks_def(*other); });
    if (inputs.empty())
      tell_of_no_input(has_defs && prove_unsatisfiable(subject_, Effort::Quick).proved);
    Rows held;
    Rows undecided;
    for (const Values& input : inputs) {
      if (undecided.size() >= kMostUndecided) break;
      const LawTester::Result result = tester.test(item_, input, kSteps);
      if (result.admitted != Truth::True) continue;
      if (result.holds == Truth::False) {
        add(Ruling::Forbidden, input_text(input), "", {"breaks", {show(result.broken)}});
        flag("It is false of the code as it stands, for:", {input_text(input)});
        break;
      }
      (result.holds == Truth::True ? held : undecided).push_back(input);
    }
    for (const Values& input : spread(held)) add(Ruling::Allowed, input_text(input), "");
    if (held.empty() && !undecided.empty()) {
      add(Ruling::Undecided, input_text(undecided.front()), "",
          {"it meets the requires, but no run could judge the ensures"});
    }
  }

  void evaluate_function() {
    const Module& module = *subject_.module();
    const auto ask = [&](const InputRequest& request) {
      return subject_.source().inputs(subject_.module(), item_, subject_.program(), request);
    };
    Rows inputs = ask(plain_draws());
    if (inputs.empty()) inputs = ask(guided_search());
    sort_small_first(inputs);
    for (const Values& input : spread(inputs)) {
      const Trace trace =
          subject_.program().run(item_, input, {.check = true, .max_steps = kSteps});
      if (trace.outcome != Outcome::Ok || trace.results.empty()) {
        add(Ruling::Undecided, input_text(input), "", {"its run ended in", {outcome_line(trace)}});
        continue;
      }
      const Type type = run_type(module, item_, item_.result_type);
      add(Ruling::Allowed, input_text(input),
          item_.is_pure
              ? show(module, type, trace.results[0])
              : show(build::literal(module, type, trace.results[0]), module.tree().spelling()));
    }
  }

  // One for each `requires` clause that is the first to fail, as far as a few tries go.
  void exclude_inputs() {
    if (item_.preconditions.empty()) return;
    const Module& module = *subject_.module();
    Rows inputs = near_smallest();
    for (Values& row :
         subject_.source().draw(module, run_types(module, item_, item_.parameters), kDraws, 0)) {
      inputs.push_back(std::move(row));
    }
    sort_small_first(inputs);
    const std::size_t patience = subject_.undecided() + kMostUndecided;
    std::vector<Term> shown;
    for (const Values& input : inputs) {
      if (shown.size() >= kShownExcluded || subject_.undecided() > patience) break;
      for (const Term clause : item_.preconditions) {
        const Truth truth = subject_.holds(clause, input, {});
        if (truth == Truth::False && std::ranges::count(shown, clause) == 0) {
          shown.push_back(clause);
          add(Ruling::Excluded, input_text(input), "", {"fails", {show(clause)}});
        }
        if (truth != Truth::True) break;
      }
    }
  }

  Subject& subject_;
  const Item& item_;
  Evidence found_;
  json::array clauses_;  // as `vacuity` judged them
  bool is_unique_ = false;
};

}  // namespace

Evidence gather_evidence(Subject& subject) { return Inquiry(subject).run(); }

}  // namespace b17::spec::review
