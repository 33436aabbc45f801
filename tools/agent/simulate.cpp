// Running a def, for `agent simulate` and the server's `run`.
#include <fmt/format.h>

#include <utility>

#include "b17/support/text.hpp"
#include "queries.hpp"

namespace b17::agent {
namespace {

// Vectors nest no deeper than their type is written, so this may recurse.
json::value result_json(const Value& value) {
  if (value.shape() == Value::Shape::Bool) return value.as_bool();
  if (value.shape() == Value::Shape::Integer) return value.as_integer().to_i64();
  if (value.shape() != Value::Shape::Sequence) return json::value(print(value));
  json::array elements;
  for (const Value& element : value.parts()) elements.push_back(result_json(element));
  return elements;
}

json::object check_json(const Check& check) {
  const auto [clause, node] = shown_nodes(check);
  return {{"kind", family_name(check.family)}, {"clause", clause}, {"node", node}};
}

json::object outcome_fields(const Trace& trace) {
  switch (trace.outcome) {
    case Outcome::Ok:
      return {{"results", result_json(Value::sequence(trace.results))}};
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

Trace run(const Session& session, const Input& input, const Call& call) {
  const ModulePtr module = session.load(input);
  const Item& item = item_named(*module, call.name);
  if (!item.def) throw UsageError(fmt::format("`{}` has no def to run", item.name));
  if (call.arguments.size() != item.parameters.size()) {
    throw UsageError(fmt::format(
        "`{}` takes {}, not {}: {}", item.name, count_of(item.parameters.size(), "argument"),
        call.arguments.size(), print(item.declaration.find(Kind::Params))));
  }
  const auto program = session.pipeline.get<Evaluator>().load(module);
  Values arguments;
  for (const std::string& text : call.arguments) {
    arguments.push_back(program->read_argument(*item.parameters[arguments.size()], text));
  }
  RunOptions options = call.options;
  options.cancel = session.proving.solving.cancel;
  return program->run(item, arguments, options);
}

json::object simulate(const Session& session, const Input& input, Call call) {
  call.options.check = true;
  const Trace trace = run(session, input, call);
  json::object answer{{"outcome", outcome_name(trace.outcome)}};
  for (const auto& field : outcome_fields(trace)) answer[field.key()] = field.value();
  answer["trace"] = json::array(trace.printed.begin(), trace.printed.end());
  json::array unchecked;
  for (const Check& check : trace.unchecked) unchecked.push_back(check_json(check));
  answer["unchecked"] = std::move(unchecked);
  answer["text"] = trim(print(trace));
  return answer;
}

}  // namespace b17::agent
