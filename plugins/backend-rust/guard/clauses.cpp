#include "guard/clauses.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "b17/kit/outside.hpp"
#include "b17/support/text.hpp"
#include "emit/expressions.hpp"
#include "emit/locals.hpp"
#include "facts/traversal.hpp"
#include "guard/ranges.hpp"

namespace b17::backend_rust {
namespace {

using ir::Op;

std::string_view held_as(Type type) {
  if (!type.is_scalar()) return "guard::Value<'a>";
  return type.is_integer() ? "i128" : "bool";
}

std::string boxed_value(Type type, const std::string& code) {
  return type.is_scalar() ? fmt::format("guard::Value::Int(i128::from({}))", code) : code;
}

std::string unboxed_value(Type type, const std::string& code) {
  if (!type.is_scalar()) return code;
  return type.is_integer() ? code + ".int()" : fmt::format("({}.int() != 0)", code);
}

std::string wide_literal(const Integer& value) { return fmt::format("({}_i128)", value.str()); }

std::string function_name(const Item& item, std::size_t number) {
  return fmt::format("_ghost{}_{}", number, item.short_name);
}

}  // namespace

std::string ghost_name(const Variable& variable) { return fmt::format("_v{}", variable.slot); }

std::string ghost_view(Type type, const std::string& reference) {
  return unboxed_value(type, fmt::format("guard::see({})", reference));
}

// Every text that it gives binds as tightly as a method call.
class GhostWriter {
 public:
  GhostWriter(ClauseCompiler& compiler, const ir::Function& function, bool is_clause)
      : compiler_(compiler), function_(function), is_clause_(is_clause) {}

  std::optional<ClauseTest> run(const ir::Expr& expr) {
    test_.code = code(expr);
    return can_run_ ? std::optional(test_) : std::nullopt;
  }

 private:
  std::string code(const ir::Expr& expr) {
    return std::visit([&](const auto& each) { return this->form(expr, each); }, expr.form);
  }
  std::string value(const ir::Expr& expr) { return boxed_value(expr.type, code(expr)); }

  std::string give_up() {
    can_run_ = false;
    return "";
  }

  // The parameter of the guarded function that it is, or null.
  const Variable* parameter_in(const ir::Expr& expr) const {
    const ir::Operation* borrow = expr.as(Op::Borrow);
    const Variable* variable = variable_of(borrow != nullptr ? borrow->operands.front() : expr);
    return is_clause_ && std::ranges::count(function_.parameters, variable) != 0 ? variable
                                                                                 : nullptr;
  }

  std::string rust_name(const Variable& parameter) const {
    return Locals(compiler_.layout_, function_).parameter_name(parameter);
  }

  std::string form(const ir::Expr& /*expr*/, const ir::Number& number) {
    return number.value.bit_width() < 127 ? wide_literal(number.value) : give_up();
  }
  static std::string form(const ir::Expr& /*expr*/, const ir::Boolean& boolean) {
    return boolean.value ? "true" : "false";
  }
  std::string form(const ir::Expr& /*expr*/, const ir::BuildSet& /*build*/) { return give_up(); }

  std::string form(const ir::Expr& expr, const ir::Read& read) {
    if (parameter_in(expr) != nullptr) test_.needed.insert(read.variable);
    return ghost_name(*read.variable) + (expr.type.is_scalar() ? "" : ".clone()");
  }

  std::string form(const ir::Expr& /*expr*/, const ir::ShortCircuit& logic) {
    using enum ir::ShortCircuit::Connective;
    return fmt::format("({}{} {} {})", logic.connective == Implies ? "!" : "", code(*logic.left),
                       logic.connective == And ? "&&" : "||", code(*logic.right));
  }

  std::string form(const ir::Expr& /*expr*/, const ir::Conditional& choice) {
    return fmt::format("(if {} {{ {} }} else {{ {} }})", code(*choice.condition),
                       code(*choice.then), code(*choice.otherwise));
  }

  std::string form(const ir::Expr& /*expr*/, const ir::Cases& cases) {
    std::string text = fmt::format("({{ let _subject = {}; ", value(*cases.subject));
    for (const ir::Cases::Arm& arm : cases.arms) {
      std::string tests = "true";
      std::string bindings;
      match(arm.pattern, "_subject", tests, bindings);
      text += fmt::format("if {} {{ {}{} }} else ", tests, bindings, code(*arm.value));
    }
    return text + "{ None? } })";
  }

  static void match(const ir::Pattern& pattern, const std::string& subject, std::string& tests,
                    std::string& bindings) {
    if (pattern.whole != nullptr) {
      bindings += fmt::format("let {} = {}; ", ghost_name(*pattern.whole),
                              unboxed_value(pattern.whole->type, subject + ".clone()"));
    }
    if (pattern.form == ir::Pattern::Form::Literal) {
      tests += fmt::format(" && {}.int() == {}", subject, wide_literal(pattern.literal));
    }
    if (pattern.form != ir::Pattern::Form::Constructor) return;
    tests += fmt::format(" && {}.constructor() == {}", subject, pattern.constructor);
    for (std::size_t i = 0; i < pattern.parts.size(); ++i) {
      match(pattern.parts[i], fmt::format("{}.part({})", subject, i), tests, bindings);
    }
  }

  std::string form(const ir::Expr& /*expr*/, const ir::BuildSequence& build) {
    return fmt::format("guard::build({}, {}.checked_add({})?, |{}| Some({}))?",
                       build.first ? code(*build.first) : "0", code(*build.count),
                       build.is_closed ? 1 : 0, ghost_name(*build.index), value(*build.element));
  }

  // An `exists` is that not all fail.
  std::string form(const ir::Expr& /*expr*/, const ir::Quantifier& quantifier) {
    const std::optional<Enumeration> enumeration = enumerate(quantifier);
    if (!enumeration) return give_up();
    const std::string_view sign = quantifier.universal ? "" : "!";
    std::vector<std::string> ways;
    for (const ir::Expr* guard : enumeration->guards) ways.push_back("!" + code(*guard));
    if (quantifier.universal) ways.push_back(code(*enumeration->claim));
    std::string text = join(ways, " || ");
    for (const BinderRange& range : enumeration->ranges | std::views::reverse) {
      text = fmt::format("guard::all({}, |{}| Some({}))?", values_of(range),
                         ghost_name(*range.binder), text);
      for (const ir::Expr* guard : range.guards | std::views::reverse) {
        text = fmt::format("(guard::is_false(|| Some({})) || {})", code(*guard), text);
      }
    }
    return fmt::format("({}{})", sign, text);
  }

  std::string values_of(const BinderRange& range) {
    const Type type = range.binder->type;
    if (type.kind() == TypeKind::Bool) return "[false, true].into_iter()";
    const bool is_sized = type.is_sized_integer();
    const std::string lowest = is_sized ? wide_literal(type.format().min()) : "i128::MIN";
    const std::string highest = is_sized ? wide_literal(type.format().max()) : "i128::MAX";
    if (range.sequence != nullptr) {
      std::string parts = code(*range.sequence) + ".parts()";
      if (!type.is_integer()) return parts;
      return fmt::format("{}.map(|_each| _each.int()).filter(|_each| ({}..={}).contains(_each))",
                         parts, lowest, highest);
    }
    const auto end = [&](const Limit& limit, std::string_view clamp, const std::string& extreme) {
      if (limit.expr == nullptr) return extreme;
      return fmt::format("{}.checked_add({})?.{}({})", code(*limit.expr), limit.offset, clamp,
                         extreme);
    };
    std::string most = end(range.most, "min", highest);
    if (range.follows != nullptr)
      most += fmt::format(".min({}.checked_add(1)?)", ghost_name(*range.follows));
    std::string least = end(range.least, "max", lowest);
    if (range.follows != nullptr) least += fmt::format(".max({})", ghost_name(*range.follows));
    return least + "..=" + most;
  }

  std::string form(const ir::Expr& expr, const ir::Apply& apply) {
    const Item& item = *apply.callee.instance.item;
    if (item.is_extern) return give_up();
    if (item.kind == Kind::Spec) return call(expr, apply);
    const ClauseCompiler::GhostFunction& callee = compiler_.function_of(item);
    test_.applied.insert(&item);
    std::vector<std::string> arguments;
    arguments.reserve(apply.arguments.size() + 1);
    for (std::size_t i = 0; i < apply.arguments.size(); ++i) {
      arguments.push_back(item.parameters[i]->type.is_scalar() ? code(apply.arguments[i])
                                                               : value(apply.arguments[i]));
    }
    arguments.emplace_back("_test");
    const std::string result =
        fmt::format("{}({})?", function_name(item, callee.number), commas(arguments));
    return item.result_type.is_scalar() ? result : unboxed_value(expr.type, result);
  }

  // A def takes real values, so it can be run on scalars and on what the guarded function was
  // given.
  std::string call(const ir::Expr& expr, const ir::Apply& apply) {
    const Layout& layout = compiler_.layout_;
    const auto& [item, types] = apply.callee.instance;
    if (!compiler_.runnable_.contains(item) || touches_outside(layout.module(), *item))
      return give_up();
    if (item->is_generic() && (!is_clause_ || !expr.type.is_scalar())) return give_up();
    std::vector<std::string> arguments;
    for (const ir::Expr& argument : apply.arguments) {
      const Variable& wanted = *item->parameters[arguments.size()];
      arguments.push_back(real_argument(
          argument, wanted.holding,
          types.empty() ? wanted.type : layout.module().types().substitute(wanted.type, types)));
    }
    std::vector<std::string> names;
    names.reserve(types.size());
    for (const Type type : types) names.push_back(layout.type(type));
    return unboxed_value(expr.type,
                         fmt::format("guard::copy(&super::{}{}{}({}))", layout.name(*item),
                                     names.empty() ? "" : "::", angled(names), commas(arguments)));
  }

  std::string real_argument(const ir::Expr& argument, Holding holding, Type wanted) {
    const Layout& layout = compiler_.layout_;
    const bool is_slice = wanted.kind() == TypeKind::Slice;
    const std::string_view borrow = is_slice || holding == Holding::Borrowed ? "&" : "";
    if (wanted.is_scalar())
      return fmt::format("{}{}::try_from({}).ok()?", borrow, layout.type(wanted), code(argument));
    const Variable* given = parameter_in(argument);
    if (given == nullptr) return give_up();
    const bool has_elements = wanted.is_sequence() && given->type.element() == wanted.element();
    if (!borrow.empty() && (given->type == wanted || (is_slice && has_elements)))
      return "&" + rust_name(*given);
    // It must be cloned, which a type parameter may not allow.
    if (function_.instance.item->is_generic()) return give_up();
    if (has_elements) return fmt::format("{}{}.to_vec()", borrow, rust_name(*given));
    return given->type == wanted
               ? fmt::format("<{}>::clone(&{})", layout.type(wanted), rust_name(*given))
               : give_up();
  }

  std::string form(const ir::Expr& expr, const ir::Operation& operation) {
    const ir::Exprs& operands = operation.operands;
    const auto first = [&] { return code(operands.front()); };
    const auto last = [&] { return code(operands.back()); };
    const auto checked = [&](std::string_view name) {
      return fmt::format("{}.checked_{}({})?", first(), name, last());
    };
    const auto wrapping = [&](std::string_view name) {
      return wrapped(expr, fmt::format("{}.wrapping_{}({})", first(), name, last()));
    };
    const auto bitwise = [&](std::string_view symbol) {
      return fmt::format("({} {} {})", first(), symbol, last());
    };
    const auto part = [&](const std::string& access) {
      return unboxed_value(expr.type, first() + access);
    };
    const auto count = [&](const ir::Expr& all, const ir::Expr& one) {
      return fmt::format("{}.count(&{})", code(all), value(one));
    };
    const TypeKind kind = operands.empty() ? TypeKind::Invalid : operands.front().type.kind();
    // clang-format off
    switch (operation.op) {
      using enum Op;
      case Add:          return checked("add");
      case Subtract:     return checked("sub");
      case Multiply:     return checked("mul");
      case Divide:       return checked("div");
      case Remainder:    return checked("rem");
      case Negate:       return first() + ".checked_neg()?";
      case Not:          return "(!" + first() + ")";
      case Equal: case NotEqual: case Less: case LessEqual: case Greater: case GreaterEqual:
        if (operands.front().type.is_scalar()) return bitwise(comparison_symbol(operation.op));
        return fmt::format("(({}.order(&{}) as i8) {} 0)", first(), last(), comparison_symbol(operation.op));

      case WrapAdd:      return wrapping("add");
      case WrapSubtract: return wrapping("sub");
      case WrapMultiply: return wrapping("mul");
      case BitAnd:       return bitwise("&");
      case BitOr:        return bitwise("|");
      case BitXor:       return bitwise("^");
      case BitNot:       return wrapped(expr, "!" + first());
      case Wrap:         return wrapped(expr, first());
      case ShiftLeft: case ShiftRight: case RotateLeft: case RotateRight:
        return shift(expr, operation);
      case Borrow: case Convert: case Clone:
        return first();

      case Sequence:
      case Construct:    return made(operation);
      case Set:          return made(operation) + ".sorted(true)";
      case Text:         return fmt::format("guard::see({{ static _TEXT: &[u8] = {}; &_TEXT }})", byte_string(operation.text));
      case Repeat:       return fmt::format("guard::build(0, {}, |_| Some({}))?", last(), value(operands.front()));
      case Length:       return length(operands.front());
      case Element:      return part(fmt::format(".element({})?", last()));
      case Last:         return part(".last()?");
      case Project:      return part(fmt::format(".field({}, {})?", operation.constructor, operation.field));
      case Test:         return fmt::format("({}.constructor() == {})", first(), operation.constructor);
      case Take:         return part(fmt::format(".slice(0, {})?", last()));
      case Drop:         return part(fmt::format(".onward({})?", last()));
      case Slice:        return part(fmt::format(".slice({}, {})?", code(operands[1]), last()));
      case Concat:       return part(fmt::format(".concat(&{})?", last()));
      case UpdateElement: return part(fmt::format(".with({}, &{})?", code(operands[1]), value(operands.back())));
      case Multiset:     return part(".sorted(false)");
      case Occurrences:  return count(operands.front(), operands.back());
      case Search:       return fmt::format("({} > 0)", count(operands.back(), operands.front()));
      case InSequence: case HasKey:
        return fmt::format("({} > 0)", count(operands.front(), operands.back()));
      case Merge:
        return part(fmt::format(".concat(&{})?.sorted({})", last(), kind == TypeKind::Iset));

      // Without these there is no map, so every Merge and HasKey above is of something else.
      case Map: case Update: case Lookup:
      case Intersection: case Difference: case Hash: case Rank: case Lend: case Size:
      case BitLength:
        break;
    }
    // clang-format on
    return give_up();
  }

  static std::string wrapped(const ir::Expr& expr, const std::string& code) {
    return fmt::format("guard::wrap({}, {}, {})", code, expr.type.format().bits,
                       expr.type.format().is_signed);
  }

  std::string shift(const ir::Expr& expr, const ir::Operation& operation) {
    const int bits = expr.type.format().bits;
    const std::string shifted = code(operation.operands.front());
    std::string amount =
        fmt::format("guard::amount({}, {})?", code(operation.operands.back()), bits);
    if (is_one_of(operation.op, Op::ShiftLeft, Op::ShiftRight)) {
      return wrapped(expr, fmt::format("{} {} {}", shifted,
                                       operation.op == Op::ShiftLeft ? "<<" : ">>", amount));
    }
    if (operation.op == Op::RotateRight) amount = fmt::format("{} - {}", bits, amount);
    return wrapped(expr, fmt::format("guard::rotate_left({}, {}, {})", shifted, amount, bits));
  }

  std::string made(const ir::Operation& operation) {
    std::vector<std::string> parts;
    parts.reserve(operation.operands.size());
    for (const ir::Expr& part : operation.operands) parts.push_back(value(part));
    return fmt::format("guard::made({}, [{}])", operation.constructor, commas(parts));
  }

  // Asking a parameter itself spares its elements' type a `guard::Shape` bound.
  std::string length(const ir::Expr& sequence) {
    const Variable* parameter = parameter_in(sequence);
    return parameter != nullptr ? fmt::format("({}.len() as i128)", rust_name(*parameter))
                                : code(sequence) + ".length()";
  }

  ClauseCompiler& compiler_;
  const ir::Function& function_;
  bool is_clause_;
  ClauseTest test_;
  bool can_run_ = true;
};

ClauseCompiler::ClauseCompiler(const Lowerer& lowerer, const Layout& layout,
                               std::set<const Item*> runnable)
    : lowerer_(lowerer), layout_(layout), runnable_(std::move(runnable)) {}

const ClauseCompiler::GhostFunction& ClauseCompiler::function_of(const Item& item) {
  const auto [entry, is_new] = functions_.try_emplace(&item);
  GhostFunction& function = entry->second;
  if (!is_new) return function;
  function.number = functions_.size();
  function.lowered = lowerer_.lower(layout_.module(), {&item}, Lowerer::Extent::Whole);
  if (function.lowered.definition) {
    function.body = GhostWriter(*this, function.lowered, false).run(*function.lowered.definition);
  }
  return function;
}

std::set<const Item*> ClauseCompiler::with_applied(std::set<const Item*> applied) const {
  for (std::vector<const Item*> pending(applied.begin(), applied.end()); !pending.empty();) {
    const GhostFunction& function = functions_.at(pending.back());
    pending.pop_back();
    if (!function.body) continue;
    for (const Item* next : function.body->applied) {
      if (applied.insert(next).second) pending.push_back(next);
    }
  }
  return applied;
}

std::optional<ClauseTest> ClauseCompiler::compile(const ir::Function& function,
                                                  const ir::Expr& clause) {
  std::optional<ClauseTest> test = GhostWriter(*this, function, true).run(clause);
  const auto can_run = [&](const Item* item) { return functions_.at(item).body.has_value(); };
  return test && std::ranges::all_of(with_applied(test->applied), can_run) ? test : std::nullopt;
}

void ClauseCompiler::write_functions(Lines& out, std::set<const Item*> applied) const {
  std::map<std::size_t, const Item*> in_order;
  for (const Item* item : with_applied(std::move(applied)))
    in_order[functions_.at(item).number] = item;
  for (const auto& [number, item] : in_order) {
    const GhostFunction& function = functions_.at(item);
    if (!function.body) continue;
    std::vector<std::string> parameters;
    std::vector<std::string> arguments;
    for (const Variable* parameter : function.lowered.parameters) {
      parameters.push_back(fmt::format("{}: {}", ghost_name(*parameter), held_as(parameter->type)));
      arguments.push_back(boxed_value(parameter->type, ghost_name(*parameter) + ".clone()"));
    }
    parameters.emplace_back("_test: &mut guard::Test<'a>");
    std::string body = function.body->code;
    if (item->recursive || item->is_constant) {
      body = unboxed_value(item->result_type,
                           fmt::format("_test.recur({}, vec![{}], |_test| Some({}))?", number,
                                       commas(arguments), boxed_value(item->result_type, body)));
    }
    out.separate();
    out.open(fmt::format("fn {}<'a>({}) -> Option<{}>", function_name(*item, number),
                         commas(parameters), held_as(item->result_type)));
    out.add(fmt::format("Some({})", body));
    out.close();
  }
}

}  // namespace b17::backend_rust
