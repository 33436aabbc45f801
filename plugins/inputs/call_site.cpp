#include "call_site.hpp"

#include <fmt/core.h>

#include <cstddef>

#include "b17/errors.hpp"
#include "b17/kit/probe_text.hpp"
#include "b17/kit/probes.hpp"

namespace b17::inputs {
namespace {

Term unborrowed(Term argument) { return argument.kind() == Kind::Borrow ? argument[1] : argument; }

}  // namespace

std::vector<Term> CallSite::find(const Module& module, const Item& caller, const Item& callee) {
  std::vector<Term> calls;
  if (!caller.def || &caller == &callee || callee.kind != Kind::Spec) return calls;
  walk(caller.body, [&](Term term) {
    if (term.kind() == Kind::Call && module.meaning(term).item == &callee) calls.push_back(term);
  });
  return calls;
}

CallSite::CallSite(Pipeline& pipeline, const Module& module, const Item& caller, Term call)
    : module_(module), caller_(caller), call_(call) {
  const auto write = [&](const std::string& name) { return copy_of_caller(name); };
  probe_ = check_with_probe(pipeline, module, write).module;
  if (probe_) program_ = pipeline.get<Evaluator>().load(probe_);
}

// A slice can't be returned, but a parameter never changes, so its value is known anyway.
const Variable* CallSite::caller_parameter(Term argument) const {
  if (unborrowed(argument).kind() != Kind::Variable) return nullptr;
  const Variable& variable = module_.variable(unborrowed(argument));
  return variable.role == Variable::Role::Parameter ? &variable : nullptr;
}

// It returns the call's arguments just before the call, and panics where the caller returns.
std::string CallSite::copy_of_caller(const std::string& name) const {
  const Item& callee = *module_.meaning(call_).item;
  std::string results;
  std::string returned;
  for (std::size_t at = 0; at < callee.parameters.size(); ++at) {
    const Term argument = call_[at + 2];
    if (caller_parameter(argument) != nullptr) continue;
    results += fmt::format(" ({}_{} {})", name, at, lemma_type(callee.parameters[at]->type));
    returned += " " + print(unborrowed(argument));
  }
  const Kind around = call_.parent().kind();
  const bool is_bound = around == Kind::LetCall || around == Kind::LetMutCall;
  const Term statement = is_bound ? call_.parent() : call_;
  const Kind place = statement.parent().kind();
  const std::string both =
      fmt::format("(if true (return{}) (block)) {}", returned, print(statement));
  const std::string body = print(caller_.body, [&](Term term) -> std::optional<std::string> {
    if (term.kind() == Kind::Return) return R"((panic ""))";
    if (term != statement) return std::nullopt;
    return place == Kind::IfStmt || place == Kind::Case ? "(block " + both + ")" : both;
  });
  return fmt::format("(spec {0} {1} (returns{2}) (effects alloc panic io))\n(def {0} {3})", name,
                     print(caller_.declaration.find(Kind::Params)), results, body);
}

std::optional<Values> CallSite::arguments(const Values& input) {
  if (!program_) return std::nullopt;
  Trace trace;
  try {
    trace = program_->run(*probe_->own_items().back(), input, {});
  } catch (const UsageError&) {
    return std::nullopt;  // it reached a spec with no def
  }
  if (trace.outcome != Outcome::Ok) return std::nullopt;
  Values values;
  auto result = trace.results.begin();
  for (const Term argument : call_.children(2)) {
    const Variable* parameter = caller_parameter(argument);
    values.push_back(parameter != nullptr ? input[parameter->slot] : *result++);
  }
  return values;
}

}  // namespace b17::inputs
