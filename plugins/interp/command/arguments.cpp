#include "command/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "b17/errors.hpp"
#include "b17/kit/variants.hpp"
#include "b17/support/text.hpp"
#include "command/examples.hpp"

namespace b17::interp {
namespace {

constexpr std::size_t kMostQuoted = 60;

// The ghost type that holds the values of `type`, and the results of arithmetic on them.
Type widened(const TypeTable& types, Type type) {
  if (type.kind() == TypeKind::I64) return types.make(TypeKind::Int);
  // A wider argument could put a ghost type in one of the data type's vectors.
  if (type.kind() == TypeKind::Data) return type;
  std::vector<Type> arguments;
  for (const Type argument : type.arguments()) arguments.push_back(widened(types, argument));
  return types.make(type.is_sequence() ? TypeKind::Seq : type.kind(), std::move(arguments));
}

}  // namespace

void refuse_argument(const TypeTable& types, const Variable& parameter, std::string_view text,
                     std::string_view problem) {
  throw UsageError(fmt::format("parameter `{}` has type {}, but `{}` {}; {}", parameter.name,
                               print(parameter.type), shorten(text, kMostQuoted), problem,
                               how_to_write(types, parameter.type)));
}

void ArgumentReader::refuse(std::string_view problem) const {
  refuse_argument(module.types(), parameter, text, problem);
}

Value ArgumentReader::read() const {
  const Parsed parsed = pipeline.get<Parser>().parse_expression(
      make_source("argument", std::string(text)), module.subset());
  if (!parsed.tree) {
    refuse("does not parse: " + parsed.diagnostics.front().message);
  }
  Value value = read_part(parsed.tree->root(), parameter.type);
  if (!importer.import_value(value, parameter.type)) {
    refuse("does not fit it");
  }
  return value;
}

Values ArgumentReader::read_parts(Term term, const std::vector<Type>& types) const {
  if (term.operands().size() != types.size()) {
    refuse(fmt::format("does not fit it: `{}` needs {} here", term.head().text(),
                       count_of(types.size(), "part")));
  }
  Values parts;
  for (const Term part : term.operands()) parts.push_back(read_part(part, types[parts.size()]));
  return parts;
}

Value ArgumentReader::read_part(Term term, Type type) const {
  const Kind kind = term.kind();
  if (kind == Kind::Integer) return Value::integer(*Integer::parse(term.text()));
  if (kind == Kind::True || kind == Kind::False) return Value::boolean(kind == Kind::True);
  if ((kind == Kind::SeqLit || kind == Kind::VecNew) && type.is_sequence()) {
    return Value::sequence(read_parts(term, std::vector(term.operands().size(), type.element())));
  }
  if (kind == Kind::Tuple && type.kind() == TypeKind::Tuple) {
    return Value::tuple(read_parts(term, type.arguments()));
  }
  if (kind == Kind::Apply && type.kind() == TypeKind::Data) {
    const auto& constructors = type.data().constructors;
    const auto found = std::ranges::find(constructors, term.head().text(), &DataConstructor::name);
    if (found != constructors.end()) {
      const std::vector<Type> types = importer.field_types(type, *found);
      return Value::data(std::string(found->name), read_parts(term, types));
    }
  }
  return compute(term, type);
}

Value ArgumentReader::compute(Term term, Type type) const {
  const build::Node probe = build::ghost_fn(
      probe_name(module), {}, build::type(widened(module.types(), type)), build::copy(term));
  const Checked variant = check_with_items(pipeline, module, {probe});
  if (!variant.module) {
    refuse("does not fit it: " + variant.diagnostics.front().message);
  }
  const Trace trace = evaluate(variant.module, *variant.module->own_items().back());
  if (trace.outcome == Outcome::Limit) {
    refuse("runs into the limit on " + trace.detail);
  }
  if (trace.outcome != Outcome::Ok) refuse("has no value: " + trace.detail);
  if (trace.results.empty()) refuse("has no value that a run can find");
  return trace.results.front();
}

}  // namespace b17::interp
