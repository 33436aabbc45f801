#include "b17/kit/variants.hpp"

#include <fmt/core.h>

#include <cstddef>
#include <cstdint>
#include <utility>

#include "b17/kit/typed_values.hpp"

namespace b17 {
namespace {

constexpr std::size_t kMostPinningClauses = 400;

// With no tree, the module is past a limit of the language, and is refused in the parser's words.
Checked check_built_tree(Pipeline& pipeline, const Module& original, const build::Node& module,
                         TreePtr tree) {
  if (tree) return pipeline.get<Checker>().check(std::move(tree), original.used_trees());
  std::string message =
      module.depth() > kMaxDepth
          ? fmt::format("parentheses nest deeper than the limit of {}", kMaxDepth)
          : fmt::format("the source is over the limit of {} MiB", kMaxSourceBytes >> 20U);
  return {
      .diagnostics = {diagnostic_at(original.tree().root(), "E-PARSE-001", std::move(message))}};
}

build::Node projection_of(const build::Node& subject, Type type, const Value& value,
                          std::size_t index) {
  if (type.kind() == TypeKind::Data) {
    const DataConstructor& constructor = type.data().constructors[constructor_index(type, value)];
    return build::field(subject, constructor.fields[index].name);
  }
  return build::binary(type.is_sequence() ? Kind::Idx : Kind::Get, subject,
                       build::integer(static_cast<std::int64_t>(index)));
}

}  // namespace

Checked check_built(Pipeline& pipeline, const Module& original, const build::Node& module) {
  return check_built_tree(pipeline, original, module,
                          build::to_tree(module, original.source()->name, original.subset()));
}

Checked check_substituted(Pipeline& pipeline, const Module& original,
                          const build::Substitution& substitute) {
  const build::Node module = build::copy(original.tree().root(), substitute);
  return check_built_tree(pipeline, original, module, build::to_tree(module, original.tree()));
}

std::string probe_name(const Module& module) {
  std::string everything = canonical_text(module.tree().root());
  for (const TreePtr& used : module.used_trees()) everything += used->source()->text;
  std::string name = "probe";
  while (everything.find(name) != std::string::npos) name += '_';
  return name;
}

Checked check_with_items(Pipeline& pipeline, const Module& module, const build::Nodes& items) {
  const Term root = module.tree().root();
  return check_built(pipeline, module, build::inserted(build::copy(root), root.size(), items));
}

bool pin_value(const Module& module, const build::Node& subject, Type type, const Value& value,
               build::Nodes& clauses) {
  const Values& parts = value.parts();
  if (clauses.size() + parts.size() > kMostPinningClauses) return false;
  const bool is_flat = type.is_sequence() && type.element().is_scalar();
  const bool has_projections =
      type.is_sequence() || is_one_of(type.kind(), TypeKind::Tuple, TypeKind::Data);
  // Only the literal tells a solver about a sequence's multiset and members.
  if (is_flat || !has_projections) {
    clauses.push_back(build::binary(Kind::Equal, subject, build::literal(module, type, value)));
  }
  if (!has_projections) return true;
  if (type.is_sequence()) {
    clauses.push_back(
        build::binary(Kind::Equal, build::length(subject), build::integer(std::ssize(parts))));
  }
  if (type.kind() == TypeKind::Data) {
    std::string constructor(module.item_of(type.data()).qualifier());
    clauses.push_back(build::is(constructor.append(value.constructor()), subject));
  }
  for (std::size_t at = 0; at < parts.size(); ++at) {
    if (!pin_value(module, projection_of(subject, type, value, at),
                   part_type(module, type, value, at), parts[at], clauses)) {
      return false;
    }
  }
  return true;
}

}  // namespace b17
