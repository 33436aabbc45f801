#include "emit/functions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "b17/support/text.hpp"
#include "emit/documentation.hpp"
#include "emit/enums.hpp"
#include "emit/expressions.hpp"
#include "emit/statements.hpp"

namespace b17::backend_rust {
namespace {

// Whether Rust can make the value while it compiles.
bool is_literal(const Layout& layout, const ir::Expr& expr) {
  if (expr.as<ir::Number>() != nullptr || expr.as<ir::Boolean>() != nullptr) return true;
  const ir::Operation* built = expr.as(ir::Op::Construct);
  return built != nullptr && layout.is_copy(expr.type) &&
         std::ranges::all_of(built->operands, [&](const ir::Expr& part) { return is_literal(layout, part); });
}

const ir::Operation* as_text(const ir::Expr& definition) {
  const ir::Operation* copy = definition.as(ir::Op::Clone);
  return (copy != nullptr ? copy->operands.front() : definition).as(ir::Op::Text);
}

Constant how_kept(const Layout& layout, const Item& item, const ir::Expr& definition) {
  if (item.constant || is_literal(layout, definition)) return Constant::Plain;
  const ir::Operation* table = definition.as(ir::Op::Sequence);
  const bool is_table =
      table != nullptr &&
      std::ranges::all_of(table->operands, [&](const ir::Expr& each) { return is_literal(layout, each); });
  return is_table || as_text(definition) != nullptr ? Constant::Table : Constant::Computed;
}

void write_constant(Lines& out, const Context& context, const ir::Expr& definition) {
  const Item& item = *context.function.instance.item;
  const Expressions expressions(context);
  const std::string& name = context.layout.name(item);
  const std::string type = context.layout.type(item.result_type);
  const std::string_view visible = visibility(item.is_public);
  switch (context.callees.constants.at(&item)) {
    case Constant::Plain: {
      const bool is_folded = item.constant && definition.as<ir::Number>() == nullptr;
      return out.add(fmt::format("{}const {}: {} = {};", visible, name, type,
                                 is_folded ? item.constant->str() : expressions.write(definition, Typed::Yes)));
    }
    case Constant::Table: {
      const ir::Operation* text = as_text(definition);
      std::vector<std::string> elements;
      if (text == nullptr) {
        for (const ir::Expr& each : operation_of(definition).operands) {
          elements.push_back(expressions.write(each, Typed::Yes));
        }
      }
      return out.add(fmt::format("{}static {}: [{}; {}] = {};", visible, name,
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

std::string generics(const Context& context, bool vacates) {
  static constexpr std::array<std::pair<Bound, std::string_view>, 5> kTraits = {
      {{Bound::Copy, "Copy"}, {Bound::Clone, "Clone"}, {Bound::Eq, "Eq"}, {Bound::Ord, "Ord"}, {Bound::Hash, "rt::Hash"}}};
  const DataType& owner = context.function.instance.item->data;
  std::vector<std::string> parameters;
  for (std::size_t i = 0; i < owner.parameters.size(); ++i) {
    const Bounds bounds = owner.bounds.at(i);
    std::vector<std::string> traits;
    for (const auto& [bound, name] : kTraits) {
      const bool is_implied = (bound == Bound::Clone && bounds.contains(Bound::Copy)) ||
                              (bound == Bound::Eq && bounds.contains(Bound::Ord));
      if (bounds.contains(bound) && !is_implied) traits.emplace_back(name);
    }
    context.needs.hash |= bounds.contains(Bound::Hash);
    if (context.layout.has_boxes()) traits.emplace_back("rt::Data");
    if (vacates) traits.emplace_back("rt::Vacant");
    parameters.push_back(context.layout.of(owner).parameters[i] + (traits.empty() ? "" : ": ") +
                         join(traits, " + "));
  }
  return angled(parameters);
}

std::string parameter(const Context& context, const Variable& given) {
  const std::vector<ir::Loan>& loans = context.function.loans;
  const auto loan = std::ranges::find(loans, &given, &ir::Loan::entry);
  const bool is_lent = loan != loans.end();
  std::string type = context.layout.type(given.type);
  const bool is_slice = type.starts_with('&');
  if (is_lent) type = "&mut " + type.substr(is_slice ? 1 : 0);
  if (given.holding == Holding::Borrowed && !is_slice) type.insert(0, "&");
  return context.locals.name(is_lent ? *loan->current : given) + ": " + type;
}

void write_function(Lines& out, const Context& context, bool vacates) {
  const ir::Function& function = context.function;
  const Item& item = *function.instance.item;
  const Layout& layout = context.layout;
  out.separate();
  if (item.is_constant && function.definition) return write_constant(out, context, *function.definition);

  std::vector<std::string> parameters;
  parameters.reserve(function.parameters.size());
  for (const Variable* variable : function.parameters) parameters.push_back(parameter(context, *variable));
  std::vector<std::string> results;
  for (const Variable* result : function.results) {
    if (!result->ghost) results.push_back(layout.type(result->type));
  }
  if (item.is_pure) results = {layout.type(item.result_type)};

  write_contract(out, context.checks, item);
  out.open(fmt::format("{}fn {}{}({}){}", visibility(item.is_public), layout.name(item),
                       generics(context, vacates), commas(parameters),
                       results.empty() ? "" : " -> " + layout.tuple_type(results)));
  if (function.definition) out.add(Expressions(context).write(*function.definition, Typed::Yes));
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
      if (!callee->body) pending.push_back(callee);
    });
  }
  std::unordered_set<const Item*> stuck;
  while (!pending.empty()) {
    const Item* next = pending.back();
    pending.pop_back();
    if (stuck.insert(next).second) pending.insert(pending.end(), users[next].begin(), users[next].end());
  }
  std::erase_if(functions, [&](const ir::Function& each) { return stuck.contains(each.instance.item); });
}

void write_functions(Lines& out, const Layout& layout, const Checks& checks,
                     const std::vector<ir::Function>& functions, Needs& needs) {
  Callees callees;
  for (const ir::Function& function : functions) {
    const Item& item = *function.instance.item;
    callees.runnable.insert(&item);
    if (item.is_constant && function.definition) {
      callees.constants[&item] = how_kept(layout, item, *function.definition);
    }
  }
  const bool vacates = needs.vacant_parameters;
  for (const ir::Function& function : functions) {
    const Rows rows(function, checks);
    Locals locals(layout, function);
    write_function(out, {layout, checks, callees, function, rows, locals, needs}, vacates);
  }
}

}  // namespace b17::backend_rust
