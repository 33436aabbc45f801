#include "emit/functions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "emit/documentation.hpp"
#include "emit/enums.hpp"
#include "emit/expressions.hpp"
#include "emit/heading.hpp"
#include "emit/loops.hpp"
#include "emit/reach.hpp"
#include "emit/statements.hpp"

namespace b17::backend_rust {
namespace {

// Whether Rust can make the value while it compiles.
bool is_literal(const Layout& layout, const ir::Expr& expr) {
  if (expr.as<ir::Number>() != nullptr || expr.as<ir::Boolean>() != nullptr) return true;
  const ir::Operation* built = expr.as(ir::Op::Construct);
  return built != nullptr && layout.is_copy(expr.type) &&
         std::ranges::all_of(built->operands,
                             [&](const ir::Expr& part) { return is_literal(layout, part); });
}

const ir::Operation* as_text(const ir::Expr& definition) {
  const ir::Operation* copy = definition.as(ir::Op::Clone);
  return (copy != nullptr ? copy->operands.front() : definition).as(ir::Op::Text);
}

bool is_literal_table(const Layout& layout, const ir::Expr& definition) {
  const ir::Operation* table = definition.as(ir::Op::Sequence);
  return table != nullptr && std::ranges::all_of(table->operands, [&](const ir::Expr& each) {
           return is_literal(layout, each);
         });
}

Constant how_kept(const Layout& layout, const Checks& checks, const Item& item,
                  const ir::Expr& definition) {
  if (item.constant || is_literal(layout, definition)) return Constant::Plain;
  const bool is_table = is_literal_table(layout, definition) || as_text(definition) != nullptr ||
                        checks.table_of(item) != nullptr;
  return is_table ? Constant::Table : Constant::Computed;
}

void write_constant(Lines& out, const Context& context, const ir::Expr& definition) {
  const Item& item = *context.function.instance.item;
  const Expressions expressions(context);
  const std::string& name = context.layout.name(item);
  const std::string type = context.layout.type(item.result_type);
  const std::string_view visible = visibility(is_offered(item));
  switch (context.callees.constants.at(&item)) {
    case Constant::Plain: {
      const bool is_folded = item.constant && definition.as<ir::Number>() == nullptr;
      return out.add(fmt::format(
          "{}const {}: {} = {};", visible, name, type,
          is_folded ? item.constant->str() : expressions.write(definition, Typed::Yes)));
    }
    case Constant::Table: {
      const ir::Operation* text = as_text(definition);
      std::vector<std::string> elements;
      if (is_literal_table(context.layout, definition)) {
        for (const ir::Expr& each : operation_of(definition).operands) {
          elements.push_back(expressions.write(each, Typed::Yes));
        }
      } else if (text == nullptr) {
        for (const Value& each : *context.checks.table_of(item)) elements.push_back(print(each));
      }
      return out.add(fmt::format(
          "{}static {}: [{}; {}] = {};", visible, name,
          context.layout.type(item.result_type.element()),
          text != nullptr ? text->text.size() : elements.size(),
          text != nullptr ? "*" + byte_string(text->text) : "[" + commas(elements) + "]"));
    }
    case Constant::Computed:
      out.add("#[inline]");
      out.open(fmt::format("{}fn {}() -> &'static {}", visible, name, type));
      out.add(fmt::format("rt::once!({}, {})", type, expressions.write(definition, Typed::Yes)));
      return out.close();
  }
}

void write_function(Lines& out, const Context& context, bool vacates) {
  const ir::Function& function = context.function;
  const Item& item = *function.instance.item;
  const Layout& layout = context.layout;
  out.separate();
  if (item.is_constant && function.definition)
    return write_constant(out, context, *function.definition);

  for (const Bounds bounds : item.data.bounds) context.needs.hash |= bounds.contains(Bound::Hash);
  const Heading heading = heading_of(layout, function, vacates);
  write_contract(out, context.checks, item);
  out.open(fmt::format("{}fn {}{}({}){}", visibility(is_offered(item)), layout.name(item),
                       heading.generics, commas(heading.parameters),
                       heading.result == "()" ? "" : " -> " + heading.result));
  if (function.definition) out.add(Expressions(context).write(*function.definition, Typed::Yes));
  assert_lengths(out, context);
  if (function.body) write_statements(out, context, *function.body);
  out.close();
}

}  // namespace

void keep_runnable(std::vector<ir::Function>& functions) {
  std::unordered_map<const Item*, std::vector<const Item*>> users;
  std::vector<const Item*> pending;
  for (const ir::Function& function : functions) {
    if (!function.definition) continue;
    ir::walk(*function.definition, [&](const ir::Expr& part) {
      const auto* apply = part.as<ir::Apply>();
      if (apply == nullptr) return;
      const Item* callee = apply->callee.instance.item;
      users[callee].push_back(function.instance.item);
      if (!callee->body && !callee->is_extern) pending.push_back(callee);
    });
  }
  std::unordered_set<const Item*> stuck;
  while (!pending.empty()) {
    const Item* next = pending.back();
    pending.pop_back();
    if (stuck.insert(next).second)
      pending.insert(pending.end(), users[next].begin(), users[next].end());
  }
  std::erase_if(functions,
                [&](const ir::Function& each) { return stuck.contains(each.instance.item); });
}

void write_functions(Lines& out, const Layout& layout, const Checks& checks,
                     const std::vector<ir::Function>& functions, Needs& needs) {
  Callees callees;
  for (const ir::Function& function : functions) {
    const Item& item = *function.instance.item;
    callees.runnable.insert(&item);
    if (item.is_constant && function.definition) {
      callees.constants[&item] = how_kept(layout, checks, item, *function.definition);
    }
  }
  const bool vacates = needs.vacant_parameters;
  for (const ir::Function& function : functions) {
    const Rows rows(function, checks);
    const Signs signs = checks.is_complete(*function.instance.item) ? Signs(function) : Signs();
    Locals locals(layout, function);
    write_function(out, {layout, checks, callees, function, rows, signs, locals, needs}, vacates);
  }
}

}  // namespace b17::backend_rust
