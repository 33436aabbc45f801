// Running a def, for `agent simulate` and the server's `run`.
#include <fmt/format.h>

#include <utility>

#include "b17/kit/formats.hpp"
#include "b17/kit/run_types.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/support/text.hpp"
#include "b17/views.hpp"
#include "notation.hpp"
#include "queries.hpp"

namespace b17::agent {
namespace {

struct Run {
  ModulePtr module;
  const Item* item;
  Trace trace;
  bool is_counted;
};

std::string parameters_text(const Item& item) {
  const view::Signature signature(item.declaration);
  if (!is_infix(*item.declaration.tree().source())) return print(signature.parameter_list);
  std::vector<std::string> bindings;
  for (const Term binding : signature.parameters) bindings.push_back(show(binding));
  return fmt::format("({})", join(bindings, ", "));
}

Run run_def(const Session& session, const Input& input, const Call& call) {
  const ModulePtr module = session.load(input);
  const Item& item = item_named(*module, call.name);
  if (!item.def && !item.is_pure) {
    throw UsageError(fmt::format("`{}` has no def to run", item.name));
  }
  if (call.arguments.size() != item.parameters.size()) {
    throw UsageError(fmt::format("`{}` takes {}, not {}: {}", item.name,
                                 count_of(item.parameters.size(), "argument"),
                                 call.arguments.size(), parameters_text(item)));
  }
  const auto program = session.pipeline.get<Evaluator>().load(module);
  Values arguments;
  for (const std::string& text : call.arguments) {
    arguments.push_back(program->read_argument(*item.parameters[arguments.size()], text));
  }
  RunOptions options = call.options;
  options.cancel = session.proving.solving.cancel;
  return {module, &item, program->run(item, arguments, options), options.count_cost};
}

// Only a trace's last line has values, and so a spelling.
std::string text_of(const Run& run) {
  std::string text = print(run.trace);
  const std::string outcome = outcome_line(run.trace);
  text.resize(text.size() - outcome.size() - 1);
  if (run.is_counted && run.trace.cost) text += fmt::format("steps {}\n", run.trace.cost->str());
  const bool infix = is_infix(*run.module->source());
  return text + (infix ? show_outcome(*run.module, *run.item, run.trace) : outcome) + "\n";
}

// Vectors nest no deeper than their type is written, so this may recurse. JSON readers lose digits
// of a number past the largest i64, so that is a term.
json::value value_json(const Module& module, Type type, const Value& value) {
  if (value.shape() == Value::Shape::Bool) return value.as_bool();
  if (value.shape() == Value::Shape::Integer && value.as_integer().fits_i64()) {
    return value.as_integer().to_i64();
  }
  if (value.shape() != Value::Shape::Sequence) return json::value(show(module, type, value));
  json::array elements;
  for (const Value& element : value.parts()) {
    elements.push_back(value_json(module, type.element(), element));
  }
  return elements;
}

json::object outputs_json(const Run& run) {
  const Module& module = *run.module;
  const Item& item = *run.item;
  const std::vector<const Variable*> outputs = outputs_of(item);
  json::array results;
  json::object written;
  for (std::size_t at = 0; at < run.trace.results.size(); ++at) {
    const Type type = run_type(module, item, item.is_pure ? item.result_type : outputs[at]->type);
    json::value value = value_json(module, type, run.trace.results[at]);
    if (item.is_pure || at < item.results.size()) {
      results.push_back(std::move(value));
    } else {
      written[outputs[at]->name] = std::move(value);
    }
  }
  json::object fields{{"results", std::move(results)}};
  if (!written.empty()) fields["written"] = std::move(written);
  return fields;
}

json::object check_json(const Check& check) {
  const auto [clause, node] = shown_nodes(check);
  return {{"kind", family_name(check.family)}, {"clause", clause}, {"node", node}};
}

json::object outcome_fields(const Run& run) {
  const Trace& trace = run.trace;
  switch (trace.outcome) {
    case Outcome::Ok:
      return outputs_json(run);
    case Outcome::Panic:
      return {{"message", trace.detail}};
    case Outcome::Err:
      return {{"reason", family_name(trace.failure.family)},
              {"node", trace.failure.node},
              {"detail", trace.detail}};
    case Outcome::Limit:
      return {{"kind", trace.detail}, {"node", trace.failure.node}};
    case Outcome::Contract:
      break;
  }
  json::object fields = check_json(trace.failure);
  fields["detail"] = trace.detail;
  return fields;
}

}  // namespace

std::string run(const Session& session, const Input& input, const Call& call) {
  return text_of(run_def(session, input, call));
}

json::object simulate(const Session& session, const Input& input, Call call) {
  call.options.check = true;
  const Run done = run_def(session, input, call);
  const Trace& trace = done.trace;
  json::object answer{{"outcome", outcome_name(trace.outcome)}};
  for (const auto& field : outcome_fields(done)) answer[field.key()] = field.value();
  if (trace.cost) answer["steps"] = counterexample_json(Value::integer(*trace.cost));
  if (trace.cost_bound) answer["bound"] = counterexample_json(Value::integer(*trace.cost_bound));
  answer["trace"] = json::array(trace.printed.begin(), trace.printed.end());
  json::array unchecked;
  for (const Check& check : trace.unchecked) unchecked.push_back(check_json(check));
  answer["unchecked"] = std::move(unchecked);
  answer["text"] = trim(text_of(done));
  return answer;
}

}  // namespace b17::agent
