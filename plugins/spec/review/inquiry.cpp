#include "review/inquiry.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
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
#include "review/spec_reports.hpp"

namespace b17::spec::review {
namespace {

using Ruling = Example::Ruling;

constexpr std::size_t kShownInputs = 3;
constexpr std::size_t kShownExcluded = 2;
constexpr std::size_t kMostUndecided = 5;
constexpr std::size_t kDraws = 12;
constexpr std::size_t kMostNearInputs = 120;
constexpr std::uint64_t kSteps = 300'000;

InputRequest plain_draws() { return {.count = kDraws, .max_draws = 100, .search = false}; }
InputRequest guided_search() { return {.count = kShownInputs, .max_draws = 0, .solve = false}; }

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
  Inquiry(Subject& subject, const std::vector<std::string>& laws)
      : subject_(subject), item_(subject.item()), laws_(laws) {}

  Evidence run() {
    try {
      examine();
    } catch (const UsageError& error) {
      found_.doubt("The examination stopped early:", {error.what()});
    }
    return std::move(found_);
  }

 private:
  void examine() {
    if (item_.kind == Kind::Spec) {
      examine_spec();
    } else if (item_.is_extern || !subject_.has_values()) {
      examine_by_proof();
    } else {
      found_.has_sought_answers = true;
      item_.kind == Kind::Lemma ? test_law() : evaluate_function();
    }
    if (subject_.has_values()) exclude_inputs();
  }

  void examine_spec() {
    json::object report = vacuity(subject_);
    const json::value& verdict = report.at("requires").at("verdict");
    if (verdict == "vacuous") return tell_of_no_input(true);
    if (verdict == "unknown" && subject_.has_values()) tell_of_no_input(false);
    check_definedness();
    if (item_.postconditions.empty() && !laws_.empty()) {
      // Of course a constant meets a spec with no `ensures`, and so does every other answer.
      report.at("shortcuts").as_array().clear();
      read_vacuity(subject_, report, found_);
      return found_.doubt(
          "It has no ensures, so only these laws say what it returns. Read and sign them too, "
          "since nothing here checks that they say enough:",
          laws_);
    }
    read_vacuity(subject_, report, found_);
    if (!laws_.empty())
      found_.note("It was examined by itself. These laws may demand more of it:", laws_);
    if (!subject_.has_values()) return seek_contradiction();
    found_.has_sought_answers = true;
    read_witness(subject_, witness(subject_), report, found_);
  }

  void examine_by_proof() { is_proved_vacuous() ? tell_of_no_input(true) : seek_contradiction(); }

  bool is_proved_vacuous() {
    return !item_.preconditions.empty() && prove_unsatisfiable(subject_, Effort::Quick).proved;
  }

  // For what can't be run. An extern whose `ensures` is contradictory lets anything be proved.
  void seek_contradiction() {
    found_.doubt(subject_.has_values()
                     ? "Only the host can compute it, so it was tried on no example."
                     : "It takes or gives a handle, so it was tried on no example.");
    if (item_.postconditions.empty()) return;
    Claim claim(subject_, 1);
    if (!claim.assume_requires().assume_ensures(0).conclude(false).prove(Effort::Quick).proved)
      return;
    item_.effects.panic || item_.effects.diverge
        ? found_.note("It is proved that no result meets it, so a call never returns.")
        : found_.flag("It is proved that its ensures is false on every input that it accepts.");
  }

  // The English of `a[0]` reads well even where `a` may be empty.
  void check_definedness() {
    if (!subject_.has_sound_definitions()) {
      return found_.doubt(
          "Its contract uses a function that has no code or was not proved here, so nothing "
          "could be proved about it.");
    }
    if (item_.preconditions.empty() && item_.postconditions.empty()) return;
    Claim claim(subject_, 1);
    Proof proof = claim.assume_requires().assume_ensures(0).conclude(true).prove(Effort::Example);
    if (proof.lacks_value_at) {
      proof.lacks_value_at->resize(item_.parameters.size());
      found_.flag(
          "An operation in its contract, such as an index or a division, can lack a value for:",
          {input_text(*proof.lacks_value_at)});
    } else if (proof.may_lack_value) {
      found_.doubt(
          "An operation in its contract, such as an index or a division, was not proved to have "
          "a value.");
    }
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
      found_.note("It is proved that no input meets its requires, as it sets out to show.");
    } else if (is_proved) {
      found_.flag("It is proved that no input meets its requires, so it promises nothing.");
    } else {
      found_.doubt(item_.preconditions.empty() ? "No input could be made for it."
                                               : "No input was found that meets its requires.");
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
    if (inputs.empty() && has_defs) tell_of_no_input(is_proved_vacuous());
    if (!has_defs) found_.doubt("It applies a spec with no code yet, so it can't be fully tested.");
    Rows held;
    Rows undecided;
    for (const Values& input : inputs) {
      if (undecided.size() >= kMostUndecided) break;
      const LawTester::Result result = tester.test(item_, input, kSteps);
      if (result.admitted != Truth::True) continue;
      if (result.holds == Truth::False) {
        found_.add(Ruling::Forbidden, input_text(input), "", {"breaks", {show(result.broken)}});
        found_.flag("It is false of the code as it stands, for:", {input_text(input)});
        break;
      }
      (result.holds == Truth::True ? held : undecided).push_back(input);
    }
    for (const Values& input : spread(held)) found_.add(Ruling::Allowed, input_text(input), "");
    if (held.empty() && !undecided.empty() && has_defs) {
      found_.add(Ruling::Undecided, input_text(undecided.front()), "",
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
    if (inputs.empty()) tell_of_no_input(is_proved_vacuous());
    sort_small_first(inputs);
    const Rows shown = spread(inputs);
    for (const Values& input : inputs) {
      const Trace trace =
          subject_.program().run(item_, input, {.check = true, .max_steps = kSteps});
      if (trace.outcome == Outcome::Err || trace.outcome == Outcome::Contract) {
        found_.flag("A run of it fails on this input:", {input_text(input), outcome_line(trace)});
        continue;
      }
      if (std::ranges::count(shown, input) == 0) continue;
      if (trace.outcome != Outcome::Ok || trace.results.empty()) {
        found_.add(Ruling::Undecided, input_text(input), "",
                   {"its run ended in", {outcome_line(trace)}});
        continue;
      }
      const Type type = run_type(module, item_, item_.result_type);
      found_.add(Ruling::Allowed, input_text(input),
                 item_.is_pure ? show(module, type, trace.results[0])
                               : show(build::literal(module, type, trace.results[0]),
                                      module.tree().spelling()));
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
          found_.add(Ruling::Excluded, input_text(input), "", {"fails", {show(clause)}});
        }
        if (truth != Truth::True) break;
      }
    }
  }

  Subject& subject_;
  const Item& item_;
  const std::vector<std::string>& laws_;
  Evidence found_;
};

}  // namespace

Evidence gather_evidence(Subject& subject, const std::vector<std::string>& laws) {
  return Inquiry(subject, laws).run();
}

}  // namespace b17::spec::review
