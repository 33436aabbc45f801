#include "emit/loops.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "emit/writes.hpp"
#include "facts/passes.hpp"
#include "facts/traversal.hpp"

namespace b17::backend_rust {
namespace {

class LoopWriter {
 public:
  LoopWriter(Lines& out, const Context& context, const ir::Loop& loop)
      : out_(out), context_(context), expressions_(context), loop_(loop) {}

  void open(Term origin) {
    // An index may be out of range if the loop never gets to its read, so this can't fail.
    for (const Rows::Row& row : context_.rows.of_loop(loop_)) {
      // An outer loop's window has it already, and may have borrowed the matrix to write it.
      if (context_.locals.name_of(*row.read) != nullptr) continue;
      const ir::Exprs& operands = operation_of(*row.read).operands;
      out_.add(fmt::format("let {} = rt::row(&{}, {});", row.name, receiver(operands.front()),
                           expressions_.write(operands.back(), Typed::Yes)));
    }
    if (context_.is_complete()) {
      const Passes passes(context_.function, origin, loop_);
      assert_spans(passes);
      for (const Growth& growth : passes.growths()) grow(growth);
      for (const Window& window : passes.windows()) slide(window);
    }
    const auto* constant = loop_.condition.as<ir::Boolean>();
    if (loop_.range) return open_for(*loop_.range);
    const bool is_endless = constant != nullptr && constant->value && !context_.layout.is_frozen();
    out_.open(is_endless ? "loop"
                         : "while " + expressions_.write(loop_.condition, Typed::Yes, Binds::Or));
  }

 private:
  // An iterator that goes along with the loop's own, and the name of its item.
  struct Companion {
    std::string name;
    std::string iterator;
  };

  std::string receiver(const ir::Expr& expr) const {
    return expressions_.code(expr, Typed::No).receiver();
  }
  std::string name(const Variable& variable) const { return context_.locals.name(variable); }

  void assert_spans(const Passes& passes) {
    const std::optional<Count>& count = passes.count();
    if (!count) return;
    const ir::Expr& start =
        loop_.range ? loop_.range->from : operation_of(loop_.condition).operands.front();
    if (!context_.signs.is_natural(start) || !context_.signs.is_natural(*count->end)) return;
    std::set<std::string> sequences;
    for (const ir::Expr* span : passes.spans()) sequences.insert(receiver(*span));
    for (const std::string& sequence : sequences) {
      out_.add(fmt::format("assert!({0} >= {1} || {1} <= {2}.len() as u64);",
                           expressions_.as_u64(start, Typed::No),
                           expressions_.as_u64(*count->end, Typed::No), sequence));
    }
  }

  // The count is read first, since it may be the vector's own length.
  void grow(const Growth& growth) {
    const ir::Expr& end = loop_.range->to;
    if (context_.locals.name_of(end) == nullptr) {
      const std::string passes = context_.locals.fresh("passes");
      out_.add(fmt::format("let {} = {};", passes, expressions_.write(end, Typed::No)));
      context_.locals.set_name(end, passes);
    }
    const std::string arguments =
        fmt::format("({}, {}, {})", Place(context_).reference(*growth.vector),
                    expressions_.write(end, Typed::No), growth.pushes.size());
    if (!growth.is_only_pushed) return out_.add("rt::make_room" + arguments + ";");
    const std::string window = context_.locals.fresh("pushed");
    companions_.push_back({window, "rt::append" + arguments});
    for (std::size_t i = 0; i < growth.pushes.size(); ++i) {
      context_.locals.set_slot(*growth.pushes[i], fmt::format("{}[{}]", window, i));
    }
  }

  void slide(const Window& window) {
    const std::string part = context_.locals.fresh("window");
    companions_.push_back({part, fmt::format("{}.chunks_exact{}({})", receiver(*window.sequence),
                                             window.is_written ? "_mut" : "", window.stride)});
    for (const Window::Access& access : window.accesses) {
      context_.locals.set_name(*access.expr,
                               access.to ? fmt::format("{}[{}..{}]", part, access.from, *access.to)
                                         : fmt::format("{}[{}]", part, access.from));
    }
  }

  void open_for(const ir::Range& range) {
    const bool is_named = range.index->slot < context_.function.instance.item->variables.size();
    const std::string index = is_named ? name(*range.index) : "_";
    std::string pattern = index;
    std::string iterator;
    bool converts = is_named;
    if (range.element == nullptr) {
      converts = is_named && expressions_.gains_unsigned(range.from, range.to);
      iterator = fmt::format(
          "{}{}{}",
          converts ? expressions_.as_u64(range.from, Typed::Yes)
                   : expressions_.write(range.from, Typed{has_own_type(range.to)}, Binds::Or),
          range.is_closed ? "..=" : "..",
          converts ? expressions_.as_u64(range.to, Typed::No)
                   : expressions_.write(range.to, Typed::Yes, Binds::Or));
      if (!companions_.empty()) iterator = "(" + iterator + ")";
    } else {
      const bool is_copied = !range.takes && context_.layout.is_copy(range.element->type);
      pattern = (is_copied ? "&" : "") + name(*range.element);
      iterator = name(*range.sequence) + (range.takes ? ".into_iter()" : ".iter()");
      if (is_named) {
        pattern = fmt::format("({}, {})", index, pattern);
        iterator += ".enumerate()";
      }
    }
    for (const Companion& companion : companions_) {
      pattern = fmt::format("({}, {})", pattern, companion.name);
      iterator += fmt::format(".zip({})", companion.iterator);
    }
    out_.open(fmt::format("for {} in {}", pattern, iterator));
    if (converts) out_.add(fmt::format("let {0} = {0} as i64;", index));
  }

  Lines& out_;
  Context context_;
  Expressions expressions_;
  const ir::Loop& loop_;
  std::vector<Companion> companions_;
};

// A number, a parameter or a parameter's length, as a u64.
std::optional<std::string> plain_size(const Context& context, const ir::Expr& expr) {
  if (const auto number = small_number(expr)) return std::to_string(*number);
  const ir::Operation* length = unconverted(expr).as(ir::Op::Length);
  const Variable* variable = variable_of(length != nullptr ? length->operands.front() : expr);
  if (variable == nullptr || variable->ghost) return std::nullopt;
  const std::string name = context.locals.parameter_name(*variable);
  if (length != nullptr) return fmt::format("({}.len() as u64)", name);
  if (variable->holding != Holding::Owned || !context.signs.is_natural_on_entry(*variable))
    return std::nullopt;
  return fmt::format("({} as u64)", name);
}

}  // namespace

void open_loop(Lines& out, const Context& context, Term origin, const ir::Loop& loop) {
  LoopWriter(out, context, loop).open(origin);
}

void assert_lengths(Lines& out, const Context& context) {
  if (!context.is_complete() || !context.function.body) return;
  bool has_loop = false;
  each_statement(*context.function.body, [&](const ir::Stmt& each) {
    has_loop = has_loop || each.as<ir::Loop>() != nullptr;
  });
  // Without a loop, one test here would save at most a few there.
  if (!has_loop) return;
  for (const ir::Expr& clause : context.function.preconditions) {
    for (const ir::Expr* conjunct : conjuncts_of(clause)) {
      const auto* test = conjunct->as<ir::Operation>();
      if (test == nullptr || comparison_symbol(test->op).empty()) continue;
      const auto is_length = [](const ir::Expr& side) {
        return unconverted(side).as(ir::Op::Length) != nullptr;
      };
      if (std::ranges::none_of(test->operands, is_length)) continue;
      const auto left = plain_size(context, test->operands.front());
      const auto right = plain_size(context, test->operands.back());
      if (left && right)
        out.add(fmt::format("assert!({} {} {});", *left, comparison_symbol(test->op), *right));
    }
  }
}

}  // namespace b17::backend_rust
