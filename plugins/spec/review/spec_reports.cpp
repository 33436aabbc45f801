#include "review/spec_reports.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "command/prose.hpp"

namespace b17::spec::review {
namespace {

using Ruling = Example::Ruling;

constexpr std::size_t kShownForbidden = 2;  // for each input

std::string string_of(const json::value& value) { return std::string(value.as_string()); }

std::vector<std::string> strings_at(const json::object& entry, std::string_view key) {
  std::vector<std::string> strings;
  for (const json::value& each : list_at(entry, key)) strings.push_back(string_of(each));
  return strings;
}

void read_shortcut(const Item& spec, const json::value& shortcut, Evidence& found) {
  if (shortcut.at("kind") == "panic") return found.flag("Code that always panics meets it.");
  const std::string returns = named_outputs(spec, shortcut.at("returns"));
  const char* how = shortcut.at("kind") == "constant" ? "always" : "just";
  if (shortcut.at("verdict") == "proved") {
    found.flag(fmt::format("It is met by code that {} returns:", how), {returns});
  } else {
    found.doubt(fmt::format("On all inputs tried, it is met by code that {} returns:", how),
                {returns});
  }
}

void read_slack(const Item& spec, const json::value& slack, Evidence& found) {
  const json::value& verdict = slack.at("verdict");
  if (verdict == "unmeasured")
    return found.note("Its cost was not measured: there is no code to run, or no input for it.");
  const json::value& last = slack.at("runs").as_array().back();
  const std::string counts =
      fmt::format("takes {} step{} where the bound is {}", one_line_json(last.at("steps")),
                  last.at("steps") == 1 ? "" : "s", one_line_json(last.at("bound")));
  if (verdict == "exceeded") {
    return found.flag(fmt::format("The code breaks its cost: it {}, for:", counts),
                      {named_terms(spec.parameters, slack.at("input"))});
  }
  found.note(fmt::format("The costliest run that was found {}.{}", counts,
                         verdict == "fits" ? ""
                                           : " So the bound may let a slower method through. That "
                                             "is measured, not proved."));
}

class WitnessReader {
 public:
  WitnessReader(const Subject& subject, Evidence& found)
      : spec_(subject.item()), found_(found), is_opaque_(subject.gives_opaque_value()) {}

  void read(const json::object& entry) {
    if (entry.at("input").is_null()) return;
    const std::string input = named_terms(spec_.parameters, entry.at("input"));
    read_answer(input, entry);
    for (const json::value& other : list_at(entry, "also_allowed"))
      read_other_answer(input, entry.if_contains("allowed"), named_outputs(spec_, other));
    std::size_t shown = 0;
    for (const json::value& other : list_at(entry, "forbidden")) {
      if (shown++ < kShownForbidden)
        forbid(input, other.at("output"), strings_at(other.as_object(), "breaks"));
    }
    if (entry.contains("unique")) {
      found_.note("It is proved that no input has two answers.");
    } else if (is_opaque_) {
      found_.doubt(
          "Its answers hold an opaque type, so two of them may differ only in what is hidden. See "
          "for yourself that the contract fixes all that matters.");
    }
  }

  void add_example_of(const json::object& judged) {
    const json::value* example = judged.if_contains("false_at");
    const std::string clause = string_of(judged.at("clause"));
    const bool is_shown = std::ranges::any_of(found_.examples, [&](const Example& other) {
      return other.ruling == Ruling::Forbidden && std::ranges::count(other.why.code, clause) > 0;
    });
    if (example == nullptr || is_shown) return;
    forbid(named_terms(spec_.parameters, example->at("input")), example->at("output"), {clause});
  }

 private:
  std::string leading_to(const std::string& input, const std::string& output) const {
    return spec_.parameters.empty() ? output : input + " → " + output;
  }

  void forbid(const std::string& input, const json::value& output,
              std::vector<std::string> broken) {
    found_.add(Ruling::Forbidden, input, named_outputs(spec_, output),
               {"breaks", std::move(broken)});
  }

  void read_answer(const std::string& input, const json::object& entry) {
    const std::vector<std::string> broken = strings_at(entry, "breaks");
    const Remark unchecked{"no run could judge", strings_at(entry, "unchecked")};
    if (const json::value* allowed = entry.if_contains("allowed")) {
      found_.add(Ruling::Allowed, input, named_outputs(spec_, *allowed));
    } else if (const json::value* panic = entry.if_contains("allowed_outcome")) {
      unchecked.code.empty() ? found_.add(Ruling::Allowed, input, string_of(*panic))
                             : found_.add(Ruling::Undecided, input, string_of(*panic), unchecked);
    } else if (const json::value* outcome = entry.if_contains("outcome")) {
      read_outcome(input, string_of(*outcome));
    } else if (entry.at("output") == "none") {
      const bool must_return = entry.contains("challenge");
      found_.add(Ruling::Forbidden, input, "",
                 {must_return ? "every result is forbidden, which is proved"
                              : "every result is forbidden, so a call must not return"});
      if (must_return) found_.flag("No result meets it on this input:", {input});
    } else if (entry.at("output") == "unknown") {
      found_.add(Ruling::Undecided, input, "", {"no result was found that meets the spec"});
    } else if (broken.empty()) {
      found_.add(Ruling::Undecided, input, named_outputs(spec_, entry.at("output")), unchecked);
    } else {
      forbid(input, entry.at("output"), broken);
      found_.flag("The code's own answer breaks it:",
                  {leading_to(input, named_outputs(spec_, entry.at("output")))});
    }
  }

  void read_outcome(const std::string& input, const std::string& outcome) {
    const bool may_always_panic = spec_.effects.panic && !spec_.panic_condition;
    if (outcome.starts_with(outcome_name(Outcome::Limit))) {
      found_.add(Ruling::Undecided, input, "", {"the code ran for too long"});
    } else if (may_always_panic && outcome.starts_with(outcome_name(Outcome::Panic))) {
      found_.add(Ruling::Allowed, input, outcome);
    } else {
      found_.flag("On this input the code gives no result:", {leading_to(input, outcome)});
    }
  }

  void read_other_answer(const std::string& input, const json::value* first,
                         const std::string& other) {
    found_.add(Ruling::Allowed, input, other);
    if (first == nullptr || is_opaque_) return;
    found_.flag("It allows more than one answer, which is right only if any of them will do:",
                {leading_to(input, named_outputs(spec_, *first)), leading_to(input, other)});
  }

  const Item& spec_;
  Evidence& found_;
  bool is_opaque_;
};

}  // namespace

void read_vacuity(const Subject& subject, const json::object& report, Evidence& found) {
  const Item& spec = subject.item();
  std::vector<std::string> trivial;
  std::vector<std::string> undecided;
  for (const json::value& entry : report.at("ensures").as_array()) {
    if (entry.at("trivial") == true) trivial.push_back(string_of(entry.at("clause")));
    if (entry.at("trivial").is_null()) undecided.push_back(string_of(entry.at("clause")));
  }
  if (!trivial.empty()) found.flag("This holds of any result, so it forbids nothing:", trivial);
  if (!undecided.empty() && subject.has_values())
    found.doubt("No result was found that this forbids:", undecided);
  for (const json::value& entry : report.at("shortcuts").as_array())
    read_shortcut(spec, entry, found);
  if (const json::value* slack = report.if_contains("cost")) read_slack(spec, *slack, found);
}

void read_witness(const Subject& subject, const json::array& entries, const json::object& report,
                  Evidence& found) {
  WitnessReader reader(subject, found);
  for (const json::value& entry : entries) reader.read(entry.as_object());
  for (const json::value& judged : report.at("ensures").as_array())
    reader.add_example_of(judged.as_object());
}

}  // namespace b17::spec::review
