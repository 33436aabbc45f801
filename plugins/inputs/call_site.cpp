#include "call_site.hpp"

#include <fmt/core.h>

#include <cstddef>

#include "b17/errors.hpp"
#include "b17/kit/variants.hpp"
#include "b17/views.hpp"

namespace b17::inputs {
namespace {

Term unborrowed(Term argument) {
  return argument.kind() == Kind::Borrow ? view::Unary(argument).operand : argument;
}

// The statements of a body, with `early_exit` in front of `statement` and a panic for each
// `return`.
build::Nodes exiting_before(Term body, Term statement, const build::Node& early_exit) {
  const Term parent = statement.parent();
  const bool is_whole_arm = is_one_of(parent.kind(), Kind::IfStmt, Kind::Case);
  const build::Substitution substitute = [&](Term term) -> build::Node {
    if (term.kind() == Kind::Return) return build::panic("");
    if (is_whole_arm && term == statement) return build::block({early_exit, build::copy(term)});
    if (is_whole_arm || term != parent) return {};
    return build::inserted(build::copy_children(term, substitute), statement.index_in_parent(),
                           {early_exit});
  };
  const build::Node copy = build::copy(body, substitute);
  return {copy.children().begin() + 1, copy.children().end()};
}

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
  probe_ = check_with_items(pipeline, module, copy_of_caller(probe_name(module))).module;
  if (probe_) program_ = pipeline.get<Evaluator>().load(probe_);
}

// A slice can't be returned, but a parameter never changes, so its value is known anyway.
const Variable* CallSite::caller_parameter(Term argument) const {
  if (unborrowed(argument).kind() != Kind::Variable) return nullptr;
  const Variable& variable = module_.variable(unborrowed(argument));
  return variable.role == Variable::Role::Parameter ? &variable : nullptr;
}

// It returns the call's arguments just before the call, and panics where the caller returns.
build::Nodes CallSite::copy_of_caller(const std::string& name) const {
  const Item& callee = *module_.meaning(call_).item;
  const Terms arguments = view::Call(call_).arguments;
  build::Nodes results;
  build::Nodes returned;
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    if (caller_parameter(arguments[at]) != nullptr) continue;
    results.push_back(build::binding(fmt::format("{}_{}", name, at),
                                     build::owned_type(callee.parameters[at]->type)));
    returned.push_back(build::copy(unborrowed(arguments[at])));
  }
  const bool is_bound = is_one_of(call_.parent().kind(), Kind::LetCall, Kind::LetMutCall);
  const build::Node early_exit =
      build::branch(build::boolean(true), build::form(Kind::Return, returned), build::block());
  const build::Contract contract{
      .parameters = build::copy_each(view::Signature(caller_.declaration).parameters)};
  return {build::spec(name, contract, results, {.alloc = true, .panic = true, .io = true}),
          build::def(name,
                     exiting_before(caller_.body, is_bound ? call_.parent() : call_, early_exit))};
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
  for (const Term argument : view::Call(call_).arguments) {
    const Variable* parameter = caller_parameter(argument);
    values.push_back(parameter != nullptr ? input[parameter->slot] : *result++);
  }
  return values;
}

}  // namespace b17::inputs
