#include "command/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "b17/errors.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/kit/variants.hpp"
#include "b17/support/text.hpp"
#include "command/examples.hpp"

namespace b17::interp {
namespace {

constexpr std::size_t kMostQuoted = 60;

// The ghost type that holds the values of `type`, and the results of arithmetic on them.
Type widened(const TypeTable& types, Type type) {
  if (type.is_sized_integer()) return types.make(TypeKind::Int);
  // A wider argument could put a ghost type in one of the data type's vectors.
  if (type.kind() == TypeKind::Data) return type;
  std::vector<Type> arguments;
  for (const Type argument : type.arguments()) arguments.push_back(widened(types, argument));
  return types.make(type.is_sequence() ? TypeKind::Seq : type.kind(), std::move(arguments));
}

// `a` or `a.b`, which before `.C` is read as the name of C's module.
bool is_path(Term term) {
  return term.kind() == Kind::Variable || (term.kind() == Kind::Field && is_path(term[1]));
}

bool is_qualified(Term term) {
  return term.tree().spelling() == Spelling::Infix &&
         is_one_of(term.kind(), Kind::Method, Kind::Field) && is_path(term[1]);
}

// What a term applies or names, without its module; or nothing.
std::string_view applied_name(Term term) {
  if (is_qualified(term)) return term[2].text();
  if (term.kind() == Kind::Variable && term.tree().spelling() == Spelling::Infix)
    return term.text();
  if (term.kind() != Kind::Apply) return {};
  const std::string_view name = term.head().text();
  return name.substr(name.rfind('.') + 1);
}

// The module that joins a project's has no `use` lines, and an argument may want any of them.
std::string missing_uses(const Module& module) {
  std::string lines;
  if (!module.own_items().empty()) return lines;
  std::set<std::string_view> aliases;
  for (const Item& item : std::views::reverse(module.items())) {
    const std::string_view alias = item.module.substr(item.module.rfind('.') + 1);
    if (!alias.empty() && aliases.insert(alias).second)
      lines += fmt::format("use {};", item.module);
  }
  return lines;
}

Value bytes_of(Term text) {
  Values bytes;
  for (const char byte : string_value(view::Unary(text).operand)) {
    bytes.push_back(Value::integer(static_cast<unsigned char>(byte)));
  }
  return Value::sequence(std::move(bytes));
}

}  // namespace

void refuse_argument(const Module& module, const Variable& parameter, Type type,
                     std::string_view text, std::string_view problem) {
  const Spelling spelling = module.tree().spelling();
  throw UsageError(fmt::format("parameter `{}` has type {}, but `{}` {}; {}", parameter.name,
                               show(type, spelling), shorten(text, kMostQuoted), problem,
                               how_to_write(module, type, spelling)));
}

void ArgumentReader::refuse(std::string_view problem) const {
  refuse_argument(module, parameter, parameter_type, text, problem);
}

Value ArgumentReader::read() const {
  const bool is_infix = module.tree().spelling() == Spelling::Infix;
  const std::string name = "argument" + std::string(is_infix ? kInfixExtension : "");
  const Parsed parsed = pipeline.get<Parser>().parse_expression(
      make_source(name, std::string(text)), module.subset());
  if (!parsed.tree) {
    refuse("does not parse: " + parsed.diagnostics.front().message);
  }
  Value value = read_part(parsed.tree->root(), parameter_type);
  if (!Importer(value_types).import_value(value, parameter_type)) {
    refuse("does not fit it");
  }
  return value;
}

Values ArgumentReader::read_parts(Term term, const std::vector<Type>& types) const {
  std::vector<Term> written(term.operands().begin(), term.operands().end());
  if (is_qualified(term)) written.erase(written.begin(), written.begin() + 2);
  if (written.size() != types.size()) {
    const Term head = is_qualified(term) ? term[2] : term.is_atom() ? term : term.head();
    refuse(fmt::format("does not fit it: `{}` needs {} here", head.text(),
                       count_of(types.size(), "part")));
  }
  Values parts;
  for (const Term part : written) parts.push_back(read_part(part, types[parts.size()]));
  return parts;
}

Value ArgumentReader::read_part(Term term, Type type) const {
  Value value = read_form(term, type);
  if (module.subset() == Subset::Two && type.is_sized_integer() &&
      value.shape() == Value::Shape::Integer && !type.format().holds(value.as_integer())) {
    const IntegerFormat format = type.format();
    refuse(fmt::format("does not fit it: {} is outside {}, which goes from {} to {}",
                       print(value, kMostQuoted), format.name(), format.min().str(),
                       format.max().str()));
  }
  return value;
}

Value ArgumentReader::read_form(Term term, Type type) const {
  const Kind kind = term.kind();
  if (kind == Kind::Integer) return Value::integer(*Integer::parse(term.text()));
  if (kind == Kind::True || kind == Kind::False) return Value::boolean(kind == Kind::True);
  if (kind == Kind::Text) return bytes_of(term);
  if (kind == Kind::Borrow || kind == Kind::Lend) return read_form(view::Unary(term).operand, type);
  if (is_one_of(kind, Kind::SeqLit, Kind::VecNew, Kind::VecLit) && type.is_sequence()) {
    return Value::sequence(read_parts(term, std::vector(term.operands().size(), type.element())));
  }
  if (kind == Kind::Tuple && type.kind() == TypeKind::Tuple) {
    return Value::tuple(read_parts(term, type.arguments()));
  }
  if (type.kind() == TypeKind::Data) {
    // Even an opaque type's is taken, so that whatever a run shows can be given back to one.
    const auto& constructors = type.data().constructors;
    const auto found = std::ranges::find(constructors, applied_name(term), &DataConstructor::name);
    if (found != constructors.end()) {
      const std::vector<Type> types = value_types.field_types(type, *found);
      return Value::data(std::string(found->name), read_parts(term, types));
    }
  }
  return compute(term, type);
}

// An infix term still has its sugar and its bare names, so it goes in as text.
Checked ArgumentReader::check_probe(Term term, Type type) const {
  const Type result = widened(module.types(), type);
  if (term.tree().spelling() != Spelling::Infix) {
    return check_with_items(
        pipeline, module,
        {build::ghost_fn(probe_name(module), {}, build::type(result), build::copy(term))});
  }
  const std::string source = fmt::format(
      "{}\n{}ghost fn {}() -> {} {{ {}\n}}\n", module.source()->text, missing_uses(module),
      probe_name(module), show(result, Spelling::Infix), term.parent() ? term.written() : text);
  Parsed parsed =
      pipeline.get<Parser>().parse(make_source(module.source()->name, source), module.subset());
  if (!parsed.tree) return {.diagnostics = std::move(parsed.diagnostics)};
  return pipeline.get<Checker>().check(parsed.tree, module.used_trees());
}

Value ArgumentReader::compute(Term term, Type type) const {
  const Checked variant = check_probe(term, type);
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
