#include "emit/statements.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <variant>
#include <vector>

#include "b17/errors.hpp"
#include "emit/calls.hpp"
#include "emit/loops.hpp"
#include "emit/patterns.hpp"
#include "emit/reach.hpp"
#include "emit/writes.hpp"
#include "facts/traversal.hpp"

namespace b17::backend_rust {
namespace {

// The block's statement if it has just one and that is a Form, or null.
template <typename Form>
const Form* only(const ir::Block& block) {
  return block.statements.size() == 1 ? block.statements.front().as<Form>() : nullptr;
}

// The one expression that a simple statement evaluates, or null.
const ir::Expr* whole_value(const ir::Stmt& statement) {
  if (const auto* let = statement.as<ir::Let>()) return &let->value;
  if (const auto* branch = statement.as<ir::If>()) return &branch->condition;
  if (const auto* assign = statement.as<ir::Assign>())
    return assign->place.as<ir::Read>() != nullptr ? &assign->value : nullptr;
  const auto* exit = statement.as<ir::Return>();
  const bool has_one =
      exit != nullptr && std::ranges::count(exit->values, false, &ir::Expr::ghost) == 1;
  return has_one ? &exit->values.front() : nullptr;
}

class BodyWriter {
 public:
  BodyWriter(Lines& out, const Context& context, const ir::Block& body)
      : out_(out),
        context_(context),
        expressions_(context),
        tail_(context.layout.is_frozen() || body.statements.empty()
                  ? nullptr
                  : body.statements.back().as<ir::Return>()) {}

  void statements(const ir::Block& block) {
    std::vector<const ir::Push*> run;
    for (const ir::Stmt& statement : block.statements) {
      if (statement.ghost) continue;
      sole_use_ = sole_use(block, statement);
      const auto* push = statement.as<ir::Push>();
      if (push == nullptr || !joins(*push, run)) push_together(run);
      if (push != nullptr && joins(*push, run)) {
        run.push_back(push);
      } else {
        std::visit([&](const auto& form) { write(statement.origin, form); }, statement.form);
      }
    }
    push_together(run);
  }

 private:
  // There is a `write` for each form of statement.
  void write(Term /*origin*/, const ir::Let& let) {
    const ir::Operation* borrow = let.value.as(ir::Op::Borrow);
    const ir::Expr& source = borrow != nullptr ? borrow->operands.front() : let.value;
    if (context_.layout.is_frozen() || !expressions_.is_in_place(source)) {
      context_.locals.set_storage(*let.variable, Storage::Value);
      return bind({let.variable}, value(source));
    }
    const bool is_unsized = expressions_.is_unsized(source);
    context_.locals.set_storage(*let.variable, is_unsized ? Storage::Table : Storage::Shared);
    simple(fmt::format("let {} = {}", name(*let.variable),
                       is_unsized ? expressions_.borrow_as_slice(source)
                                  : expressions_.borrow(source, source.type)));
  }
  // It only declares what the branches of the next statement set.
  void write(Term origin, const ir::Obtain& unset) {
    if (is_plain_attempt(origin)) return;
    for (const Variable* each : unset.witnesses) {
      simple(fmt::format("let {}: {}", name(*each), context_.layout.type(each->type)));
    }
  }
  void write(Term /*origin*/, const ir::Assign& assign) {
    simple(Place(context_).assign(out_, assign));
  }
  void write(Term /*origin*/, const ir::Replace& replace) {
    bind({replace.previous}, Place(context_).replace(out_, replace));
  }
  void write(Term origin, const ir::Push& push) {
    simple(Place(context_).push(out_, origin, push));
  }
  void write(Term /*origin*/, const ir::Break& /*exit*/) { simple("break"); }
  void write(Term /*origin*/, const ir::Continue& /*next*/) { simple("continue"); }
  void write(Term /*origin*/, const ir::Panic& panic) {
    const std::string literal = string_literal(panic.message);
    const std::string escaped = literal.substr(1, literal.size() - 2);
    simple(fmt::format("rt::panic({})",
                       rust_string(context_.layout.is_frozen() ? panic.message : escaped)));
  }
  void write(Term /*origin*/, const ir::Print& output) {
    const bool is_narrow = output.value.type.kind() != TypeKind::I64;
    simple(is_narrow ? fmt::format("rt::print(i64::from({}))", expressions_.index(output.value))
                     : fmt::format("rt::print({})", value(output.value)));
  }

  static void write(Term origin, const ir::Assert& /*assertion*/) { fail_on_ghost(origin); }
  static void write(Term origin, const ir::CallForAll& /*call*/) { fail_on_ghost(origin); }

  void write(Term /*origin*/, const ir::Return& exit) {
    const std::vector<std::string> results = runtime_values(exit.values);
    if (&exit == tail_) return out_.add(results.empty() ? "" : context_.layout.tuple(results));
    simple(results.empty() ? "return" : "return " + context_.layout.tuple(results));
  }

  void write(Term origin, const ir::Call& call) {
    CallWriter writer(out_, context_, call);
    const std::string text = writer.start(origin);
    if (sole_use_ != nullptr && !writer.must_finish())
      return context_.locals.set_name(*sole_use_, text);
    bind(call.results, text);
    writer.finish();
  }

  void write(Term /*origin*/, const ir::Block& block) {
    out_.open("");
    statements(block);
    out_.close();
  }

  void write(Term origin, const ir::If& branch) {
    if (is_one_of(origin.kind(), Kind::SeqBuild, Kind::SeqOver))
      return check_length(origin, branch);
    out_.open("if " + condition(branch.condition));
    const ir::If* last = &branch;
    inside(last->then);
    while (const ir::If* next = only<ir::If>(last->otherwise)) {
      if (last->otherwise.statements.front().ghost) break;
      out_.reopen("else if " + condition(next->condition));
      inside(next->then);
      last = next;
    }
    if (!std::ranges::all_of(last->otherwise.statements, &ir::Stmt::ghost)) {
      out_.reopen("else");
      inside(last->otherwise);
    }
    out_.close();
  }

  // A comprehension that became a loop starts with `if to < from`, whose body only fails.
  void check_length(Term origin, const ir::If& test) {
    if (!context_.checks.keeps(origin, Family::Bounds)) return;
    const auto* closed = test.condition.as<ir::ShortCircuit>();
    const ir::Exprs& ends =
        operation_of(closed != nullptr ? *closed->left : test.condition).operands;
    if (origin.kind() == Kind::SeqBuild) {
      return simple(fmt::format("rt::length_below({}, {})", value(ends.front()), site(origin)));
    }
    simple(fmt::format("rt::length_{}({}, {}, {})", closed != nullptr ? "through" : "between",
                       value(ends.back()), value(ends.front()), site(origin)));
  }

  void write(Term origin, const ir::Match& match) {
    if (is_plain_attempt(origin)) return attempt(match);
    if (match.unpacks) name_temporary(out_, context_, match.subject);
    Patterns patterns(context_, match.subject);
    if (match.unpacks) {
      const Patterns::Arm head = patterns.arm(match.arms.front().pattern);
      simple(fmt::format("let {} = {}", head.text, expressions_.write(match.subject, Typed::No)));
      for (const std::string& line : head.opening) out_.add(line);
      return;
    }
    out_.open("match " + expressions_.write(match.subject, Typed::No, Binds::Or));
    for (const ir::Match::Arm& arm : match.arms) {
      const Patterns::Arm head = patterns.arm(arm.pattern);
      out_.open(head.text + " =>");
      for (const std::string& line : head.opening) out_.add(line);
      inside(arm.body);
      out_.close();
    }
    if (patterns.has_guards()) out_.add(std::string(Patterns::kLastArm) + ",");
    out_.close();
  }

  // Whether it is a `?` that Rust's own `?` serves for.
  bool is_plain_attempt(Term origin) const {
    return origin.kind() == Kind::Try &&
           is_built_in(*context_.layout.module().meaning(origin).item);
  }

  void attempt(const ir::Match& match) {
    for (const ir::Match::Arm& arm : match.arms) {
      const auto* goes_on = only<ir::Assign>(arm.body);
      if (goes_on == nullptr) continue;
      const Variable& result = ir::root_of(goes_on->place);
      simple(fmt::format("let {}: {} = {}?", name(result), context_.layout.type(result.type),
                         expressions_.write(match.subject, Typed::No, Binds::Postfix)));
    }
  }

  void write(Term origin, const ir::Loop& loop) {
    open_loop(out_, context_, origin, loop);
    statements(loop.body);
    out_.close();
  }

  // Where a call's temporary is all that the next statement evaluates, the call can be written
  // there.
  const ir::Expr* sole_use(const ir::Block& block, const ir::Stmt& statement) const {
    const auto* call = statement.as<ir::Call>();
    if (call == nullptr || context_.layout.is_frozen() || call->results.empty()) return nullptr;
    const Variable* result = call->results.front();
    const bool is_temporary = result->slot >= context_.function.instance.item->variables.size();
    if (!is_temporary || std::ranges::count(call->results, false, &Variable::ghost) != 1)
      return nullptr;
    const auto after = block.statements.begin() + (&statement - block.statements.data()) + 1;
    const auto next = std::ranges::find(after, block.statements.end(), false, &ir::Stmt::ghost);
    const ir::Expr* use = next == block.statements.end() ? nullptr : whole_value(*next);
    const auto* read = use != nullptr ? use->as<ir::Read>() : nullptr;
    if (read == nullptr || read->variable != result || expressions_.is_in_place(*use))
      return nullptr;
    return uses_in(block, result) == 1 ? use : nullptr;
  }

  // Pushes in a row on one vector of scalars need only one test of its capacity.
  bool joins(const ir::Push& push, const std::vector<const ir::Push*>& run) const {
    const Variable* vector = variable_of(push.place);
    return context_.is_complete() && vector != nullptr && push.value.type.is_scalar() &&
           context_.locals.slot_of(push) == nullptr &&
           !Place(context_).is_read_by(push.place, push.value) &&
           (run.empty() || variable_of(run.front()->place) == vector);
  }

  void push_together(std::vector<const ir::Push*>& run) {
    if (run.empty()) return;
    std::vector<std::string> values;
    values.reserve(run.size());
    for (const ir::Push* push : run) values.push_back(value(push->value));
    const std::string vector = Place(context_).path(run.front()->place).receiver();
    simple(run.size() == 1 ? fmt::format("{}.push({})", vector, values.front())
                           : fmt::format("{}.extend_from_slice(&[{}])", vector, commas(values)));
    run.clear();
  }

  [[noreturn]] static void fail_on_ghost(Term origin) {
    throw Fault(fmt::format("the Rust backend can't write {}", node_id(origin)));
  }

  void simple(const std::string& text) { out_.add(text + ";"); }

  // A block for which braces are already open.
  void inside(const ir::Block& block) {
    const auto* nested = only<ir::Block>(block);
    statements(nested != nullptr ? *nested : block);
  }

  std::string name(const Variable& variable) const { return context_.locals.name(variable); }
  std::string value(const ir::Expr& expr) const { return expressions_.write(expr, Typed::Yes); }
  std::string condition(const ir::Expr& expr) const {
    return expressions_.write(expr, Typed::Yes, Binds::Or);
  }

  std::vector<std::string> runtime_values(const ir::Exprs& exprs) const {
    std::vector<std::string> written;
    for (const ir::Expr& expr : exprs) {
      if (!expr.ghost) written.push_back(value(expr));
    }
    return written;
  }

  void bind(const ir::Variables& variables, const std::string& source) {
    std::vector<std::string> patterns;
    std::vector<std::string> types;
    for (const Variable* variable : variables) {
      if (variable->ghost) continue;
      patterns.push_back((variable->is_mutable ? "mut " : "") + name(*variable));
      types.push_back(context_.layout.type(variable->type));
    }
    if (patterns.empty()) return simple(source);
    simple(fmt::format("let {}: {} = {}", context_.layout.tuple(patterns),
                       context_.layout.tuple_type(types), source));
  }

  Lines& out_;
  Context context_;
  Expressions expressions_;
  const ir::Expr* sole_use_ = nullptr;  // of the result of the statement being written
  const ir::Return* tail_;              // the one that ends the body, and needs no `return`
};

}  // namespace

void write_statements(Lines& out, const Context& context, const ir::Block& block) {
  BodyWriter(out, context, block).statements(block);
}

}  // namespace b17::backend_rust
