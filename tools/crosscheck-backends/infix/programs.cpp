#include "infix/programs.hpp"

#include <fmt/format.h>

#include <vector>

#include "b17/support/text.hpp"
#include "infix/writer.hpp"

namespace b17::crosscheck_backends::infix {
namespace {

Parameter random_parameter(const Prelude& prelude, Dice& dice) {
  Parameter parameter{
      prelude.random_type(dice, 2),
      dice.pick<Holding>({Holding::Owned, Holding::Borrowed, Holding::Lent, Holding::Lent})};
  if (parameter.type.is_sequence() && parameter.holding != Holding::Owned && dice.chance(50)) {
    parameter.type = prelude.types().make(TypeKind::Slice, {parameter.type.element()});
  }
  return parameter;
}

Heading random_heading(const Prelude& prelude, Dice& dice, std::size_t index) {
  Heading heading{.name = fmt::format("p{}", index)};
  for (std::size_t left = 1 + dice.below(3); left > 0; --left) {
    heading.parameters.push_back(random_parameter(prelude, dice));
  }
  for (auto left = dice.pick<std::size_t>({0, 1, 1, 2}); left > 0; --left) {
    heading.results.push_back(prelude.random_type(dice, 1));
  }
  // Only a function that returns one of these can use `?`.
  if (dice.chance(20)) {
    heading.results = {heading.results.size() == 2
                           ? prelude.instance("result", heading.results)
                           : prelude.instance("option", {prelude.random_type(dice, 1)})};
  }
  return heading;
}

std::string written(const Parameter& parameter) {
  std::string type = parameter.type.kind() == TypeKind::Slice
                         ? fmt::format("[{}]", name_of(parameter.type.element()))
                         : name_of(parameter.type);
  if (parameter.holding == Holding::Owned) return type;
  return (parameter.holding == Holding::Lent ? "&mut " : "&") + type;
}

// One program's text, from its parameters to its last statement.
class ProgramText {
 public:
  ProgramText(Draft& draft, const Heading& heading) : draft_(draft), heading_(heading) {}

  void add(const Parameter& parameter) {
    const bool is_lent = parameter.holding == Holding::Lent;
    Local& local = draft_.declare(parameter.type, kUnbounded, is_lent);
    parameters_.push_back(fmt::format("{}: {}", local.name, written(parameter)));
    const bool clones = parameter.holding == Holding::Owned && draft_.prelude.moves(local.type);
    passed_.push_back(
        fmt::format("{}{}{}", is_lent ? "&mut " : "", local.name, clones ? ".clone()" : ""));
    if (is_lent && draft_.dice.chance(35)) promise_to_keep(local);
    if (local.type.is_sequence() && draft_.dice.chance(20) && draft_.slip()) {
      clauses_ += fmt::format(" ensures len({}) != 1", local.name);
    }
    if (local.type.is_integer()) last_number_ = is_lent ? "old(" + local.name + ")" : local.name;
    if (local.type.is_integer() && is_lent && draft_.dice.chance(40)) promise_of(local.name);
  }

  // Only its own recursion may call it. The mistake is to promise more than this excludes.
  void add_requirement() {
    add({draft_.prelude.random_integer(draft_.dice)});
    const std::string excluded = draft_.dice.pick<std::string>(
        {"!({0} in iset{{0, 1}})", "{0} in iset{{k :: k > 1 || k < 0}}",
         "!({0} in map{{0 => 0, 1 => 1}})"});
    requirement_ = " requires " + fmt::format(fmt::runtime(excluded), last_number_);
    clauses_ += fmt::format(" ensures lookup(map{{{} + 0 => 1, 1 => 2, {} => 3}}, {}) == 1",
                            last_number_, draft_.slip() ? 2 : 0, last_number_);
  }

  // A first parameter that falls with each round of a mutual recursion.
  void add_fuel() {
    add({draft_.prelude.types().integer({8, false})});
    fuel_ = draft_.locals().back().name;
  }

  void add_excuse() {
    add({draft_.prelude.boolean()});
    excuse_ = draft_.locals().back().name;
    clauses_ += " panics " + excuse_;
  }

  std::string finish(const std::vector<Heading>& callees) {
    const std::string signature = fmt::format("({}){}", join(parameters_, ", "), results());
    const std::string contract = signature + requirement_ + clauses_ + " effects alloc, panic, io";
    Writer writer(draft_, heading_, callees, excuse_);
    std::string body = fuel_.empty() ? "" : recursion();
    body += writer.statements(2 + draft_.dice.below(3));
    if (!heading_.results.empty()) body += writer.exit() + '\n';

    const std::string& name = heading_.name;
    if (!fuel_.empty()) {
      return fmt::format(
          "pub fn {0}{1} decreases {2}, 0 {{\n{3}}}\n"
          "fn {0}_again{1} decreases {2}, {4} {{ {5}{0}({6}); }}\n",
          name, contract, fuel_, body, draft_.slip() ? 0 : 1,
          heading_.results.empty() ? "" : "return ", join(passed_, ", "));
    }
    if (draft_.dice.chance(70)) return fmt::format("pub fn {}{} {{\n{}}}\n", name, contract, body);
    return fmt::format("pub spec {0}{1};\ndef {0} {{\n{2}}}\n", name, contract, body);
  }

 private:
  // The mistake is to let the body write it.
  void promise_to_keep(Local& local) {
    clauses_ += fmt::format(" ensures {0} == old({0})", local.name);
    if (!draft_.slip()) ++local.pinned;
  }

  // A claim about an integer, in terms of sets and maps.
  void promise_of(const std::string& number) {
    static const Forms forms = {
        {"{0} in union(iset{{{1}}}, iset{{{0}}})", "{0} in diff(iset{{{0}}}, iset{{{1}, 0}})"},
        {"inter(iset{{{0}}}, iset{{k :: k > {0}}}) == iset{{}}",
         "inter(iset{{{0}}}, iset{{k :: k > {1}}}) == iset{{}}"},
        {"lookup(update(map{{{1} + 0 => 1}}, {0} + 0, 2), {0}) == 2",
         "lookup(update(map{{{1} + 0 => 1}}, {0} + 0, 2), {1}) == 1"},
        {"({1} in map{{{0} + 0 => true}}) == ({0} == {1})", "!({1} in map{{{0} + 0 => true}})"}};
    const Form form = draft_.dice.pick(forms);
    clauses_ += " ensures " + fmt::format(fmt::runtime(draft_.slip() ? form.mistake : form.text),
                                          number, last_number_);
  }

  std::string results() {
    const std::vector<Type>& types = heading_.results;
    if (types.empty()) return "";
    if (types.front().is_integer() && types.size() == 1 && draft_.slip()) {
      clauses_ += " ensures result != 1";
    }
    if (types.front().is_integer() && types.size() == 1 && draft_.dice.chance(60))
      promise_of("result");
    if (types.size() == 1) return " -> " + name_of(types.front());
    return fmt::format(" -> (left: {}, right: {})", name_of(types.front()), name_of(types.back()));
  }

  std::string recursion() const {
    std::vector<std::string> arguments = passed_;
    arguments.front() += " - 1";
    return fmt::format("if 0 < {} < 3 {{ {}_again({}); }}\n", fuel_, heading_.name,
                       join(arguments, ", "));
  }

  Draft& draft_;
  const Heading& heading_;
  std::vector<std::string> parameters_;
  std::vector<std::string> passed_;  // each parameter, as an argument
  std::string requirement_;
  std::string clauses_;
  std::string last_number_ = "1";  // an integer parameter as it was on entry, if there is one
  std::string fuel_;
  std::string excuse_;
};

}  // namespace

std::string generate_module(const Prelude& prelude, std::size_t programs, std::uint64_t seed) {
  Dice dice(seed);
  // Careful programs that call no other, so that runs stay short and a caller's proof can count.
  std::vector<Heading> callees;
  const std::vector<Heading> nobody;
  std::string items;
  for (std::size_t index = 0; index < programs; ++index) {
    const auto temper = dice.pick<Temper>(
        {Temper::Careful, Temper::OneMistake, Temper::OneMistake, Temper::Reckless});
    const bool is_callee = temper == Temper::Careful && dice.chance(40);
    const Heading heading = random_heading(prelude, dice, index);
    Draft draft(prelude, dice, temper);
    ProgramText text(draft, heading);
    if (!is_callee && dice.chance(10)) text.add_fuel();
    if (!is_callee && dice.chance(25)) text.add_excuse();
    if (!is_callee && dice.chance(15)) text.add_requirement();
    for (const Parameter& parameter : heading.parameters) text.add(parameter);
    items += text.finish(is_callee ? nobody : callees);
    if (is_callee) callees.push_back(heading);
  }
  return prelude.module_text(items);
}

}  // namespace b17::crosscheck_backends::infix
