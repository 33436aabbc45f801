#include "emit/patterns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>

#include "b17/support/text.hpp"
#include "emit/enums.hpp"
#include "emit/text.hpp"

namespace b17::backend_rust {
namespace {

using Form = ir::Pattern::Form;

bool can_fail(const ir::Pattern& pattern) {
  if (pattern.form != Form::Constructor) return pattern.form == Form::Literal;
  return (pattern.type.kind() == TypeKind::Data && pattern.type.data().constructors.size() > 1) ||
         std::ranges::any_of(pattern.parts, can_fail);
}

bool binds_a_name(const ir::Pattern& pattern) {
  return pattern.whole != nullptr || std::ranges::any_of(pattern.parts, binds_a_name);
}

}  // namespace

Patterns::Patterns(const Context& context, const ir::Expr& subject)
    : context_(context),
      in_place_(Expressions(context).is_in_place(subject)),
      is_unsized_(Expressions(context).is_unsized(subject)) {}

Patterns::Arm Patterns::arm(const ir::Pattern& pattern) {
  Outer outer;
  Arm written{text(pattern, outer)};
  const std::string condition = guard(outer.boxes, in_place_);
  has_guards_ = has_guards_ || !condition.empty();
  written.text += condition;
  for (const Box& each : outer.boxes) open(each, written.opening);
  return written;
}

std::string Patterns::text(const ir::Pattern& pattern, Outer& outer) {
  const Layout& layout = context_.layout;
  if (pattern.form == Form::Literal) {
    if (pattern.type.is_integer()) return pattern.literal.str();
    return pattern.literal.sign() != 0 ? "true" : "false";
  }
  if (pattern.form == Form::Anything) {
    if (pattern.whole == nullptr || outer.only_tests) return "_";
    const std::string name = outer.names.emplace_back(context_.locals.name(*pattern.whole));
    const bool by_reference = in_place_ && !layout.is_copy(pattern.type);
    if (!by_reference) return pattern.whole->is_mutable ? "mut " + name : name;
    context_.locals.set_storage(*pattern.whole, is_unsized_ ? Storage::Table : Storage::Shared);
    return "ref " + name;
  }
  std::vector<std::string> parts;
  if (pattern.type.kind() == TypeKind::Tuple) {
    for (const ir::Pattern& part : pattern.parts) parts.push_back(text(part, outer));
    return layout.tuple(parts);
  }
  const DataType& data = pattern.type.data();
  const DataConstructor& constructor = data.constructors[pattern.constructor];
  for (std::size_t i = 0; i < pattern.parts.size(); ++i) {
    parts.push_back(layout.is_boxed(data, constructor.fields[i]) ? box(pattern.parts[i], outer)
                                                                 : text(pattern.parts[i], outer));
  }
  return layout.variant(data, pattern.constructor) +
         variant_fields(layout.of(data), constructor, parts);
}

// A name that is bound to all of a box's content is first bound to the box.
std::string Patterns::box(const ir::Pattern& content, Outer& outer) {
  if (!can_fail(content) && (outer.only_tests || !binds_a_name(content))) return "_";
  const std::string name = content.whole != nullptr ? context_.locals.name(*content.whole)
                                                    : context_.locals.fresh("box");
  outer.names.push_back(name);
  outer.boxes.push_back({name, &content});
  return in_place_ || outer.only_tests ? "ref " + name : name;
}

std::string Patterns::guard(const std::vector<Box>& boxes, bool by_reference) {
  std::vector<std::string> tests;
  for (const Box& each : boxes) {
    if (!can_fail(*each.content)) continue;
    Outer inner{.only_tests = true};
    const std::string shape = text(*each.content, inner);
    tests.push_back(fmt::format("matches!({}{}, {}{})", by_reference ? "**" : "*", each.name, shape,
                                guard(inner.boxes, true)));
  }
  return tests.empty() ? "" : " if " + join(tests, " && ");
}

void Patterns::open(const Box& box, std::vector<std::string>& statements) {
  if (!binds_a_name(*box.content)) return;
  const std::string content =
      in_place_ ? "**" + box.name : fmt::format("DeepBox::into_inner({})", box.name);
  Outer inner;
  const std::string shape = text(*box.content, inner);
  if (in_place_ && box.content->whole != nullptr) {
    statements.push_back(fmt::format("let {} = &{};", box.name, content));
  } else if (can_fail(*box.content)) {
    statements.push_back(fmt::format("let {0} = match {1} {{ {2} => {0}, {3} }};",
                                     grouped(inner.names), content, shape, kLastArm));
  } else {
    statements.push_back(fmt::format("let {} = {};", shape, content));
  }
  for (const Box& each : inner.boxes) open(each, statements);
}

}  // namespace b17::backend_rust
