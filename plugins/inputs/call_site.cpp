#include "call_site.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>

#include "b17/errors.hpp"
#include "b17/kit/analysis.hpp"
#include "b17/kit/run_instance.hpp"
#include "b17/kit/variants.hpp"
#include "b17/views.hpp"

namespace b17::inputs {
namespace {

Term unborrowed(Term argument) {
  const bool is_borrow = is_one_of(argument.kind(), Kind::Borrow, Kind::Lend);
  return is_borrow ? view::Unary(argument).operand : argument;
}

Term statement_of(Term call) {
  if (is_one_of(call.parent().kind(), Kind::LetCall, Kind::LetMutCall)) return call.parent();
  while (!is_statement(call.kind())) call = call.parent();
  return call;
}

// The statements of a body, with `early_exit` in front of `statement` and a panic for each
// `return`.
build::Nodes exiting_before(Term body, Term statement, const build::Node& early_exit,
                            const build::Substitution& instantiate) {
  const Term parent = statement.parent();
  const bool is_whole_arm = is_one_of(parent.kind(), Kind::IfStmt, Kind::Case);
  const build::Substitution substitute = [&](Term term) -> build::Node {
    if (is_whole_arm && term == statement) {
      const bool returns = term.kind() == Kind::Return;
      return build::block(
          {early_exit, returns ? build::panic("") : build::copy(term, instantiate)});
    }
    if (term.kind() == Kind::Return) return build::panic("");
    if (is_whole_arm || term != parent) return instantiate(term);
    return build::inserted(build::copy_children(term, substitute), statement.index_in_parent(),
                           {early_exit});
  };
  const build::Node copy = build::copy(body, substitute);
  build::Nodes statements(copy.children().begin() + 1, copy.children().end());
  if (body.tree().subset() == Subset::Two && falls_through(body.back())) {
    statements.push_back(build::panic(""));
  }
  return statements;
}

}  // namespace

std::vector<Term> CallSite::find(const Module& module, const Item& caller, const Item& callee) {
  std::vector<Term> calls;
  const bool is_in_group = &caller == &callee || std::ranges::count(callee.group, &caller) > 0;
  if (!caller.def || is_in_group || callee.kind != Kind::Spec) return calls;
  walk(caller.body, [&](Term term) {
    const Meaning& meaning = module.meaning(term);
    if (!is_one_of(term.kind(), Kind::Call, Kind::Apply) || meaning.item != &callee) return;
    // Another instance's arguments are no inputs to the one that runs.
    if (!callee.is_generic() || run_type(module, caller, meaning.type_arguments).arguments() ==
                                    run_instance(module, callee)) {
      calls.push_back(term);
    }
  });
  return calls;
}

CallSite::CallSite(Pipeline& pipeline, const Module& module, const Item& caller, Term call)
    : module_(module), caller_(caller), call_(call) {
  probe_ = check_with_items(pipeline, module, copy_of_caller(probe_name(module))).module;
  if (probe_) program_ = pipeline.get<Evaluator>().load(probe_);
}

// A slice can't be returned, but a parameter that isn't `&mut` never changes, so its value is
// known anyway.
const Variable* CallSite::caller_parameter(Term argument) const {
  if (unborrowed(argument).kind() != Kind::Variable) return nullptr;
  const Variable& variable = module_.variable(unborrowed(argument));
  return variable.role == Variable::Role::Parameter && !variable.is_mutable ? &variable : nullptr;
}

// It returns the call's arguments just before the call, and panics where the caller returns.
build::Nodes CallSite::copy_of_caller(const std::string& name) const {
  const Item& callee = *module_.meaning(call_).item;
  const Terms arguments = view::Call(call_).arguments;
  const build::Substitution instantiate = at_run_instance(module_, caller_);
  build::Nodes results;
  build::Nodes returned;
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    if (caller_parameter(arguments[at]) != nullptr) continue;
    results.push_back(
        build::binding(fmt::format("{}_{}", name, at),
                       build::owned_type(run_type(module_, callee, callee.parameters[at]->type))));
    const build::Node argument = build::copy(unborrowed(arguments[at]), instantiate);
    const bool may_be_borrowed = module_.subset() == Subset::Two;
    returned.push_back(may_be_borrowed ? build::unary(Kind::Clone, argument) : argument);
  }
  const build::Node early_exit =
      build::branch(build::boolean(true), build::form(Kind::Return, returned), build::block());
  const build::Contract contract{
      .parameters = build::copy_each(view::Signature(caller_.declaration).parameters, instantiate)};
  return {
      build::spec(name, contract, results,
                  {.alloc = true, .panic = true, .io = true, .diverge = caller_.effects.diverge}),
      build::def(name, exiting_before(caller_.body, statement_of(call_), early_exit, instantiate))};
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
