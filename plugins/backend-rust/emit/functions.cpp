#include "emit/functions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <variant>
#include <vector>

#include "b17/errors.hpp"
#include "emit/documentation.hpp"
#include "emit/expressions.hpp"
#include "emit/writes.hpp"

namespace b17::backend_rust {
namespace {

// The block's statement if it has just one and that is a Form, or null.
template <typename Form>
const Form* only(const ir::Block& block) {
  return block.statements.size() == 1 ? block.statements.front().as<Form>() : nullptr;
}

class BodyWriter {
 public:
  BodyWriter(Lines& out, const Context& context)
      : out_(out), context_(context), expressions_(context) {}

  void statements(const ir::Block& block) {
    for (const ir::Stmt& statement : block.statements) {
      if (statement.ghost) continue;
      std::visit([&](const auto& form) { write(statement.origin, form); }, statement.form);
    }
  }

 private:
  // There is a `write` for each form of statement.
  void write(Term /*origin*/, const ir::Let& let) { bind({let.variable}, value(let.value)); }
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
    simple(fmt::format("rt::panic({})", rust_string(panic.message)));
  }
  void write(Term /*origin*/, const ir::Print& output) {
    simple(fmt::format("rt::print({})", value(output.value)));
  }

  static void write(Term origin, const ir::Assert& /*assertion*/) { fail_on_ghost(origin); }
  static void write(Term origin, const ir::Obtain& /*obtain*/) { fail_on_ghost(origin); }
  static void write(Term origin, const ir::CallForAll& /*call*/) { fail_on_ghost(origin); }

  void write(Term /*origin*/, const ir::Return& exit) {
    const std::vector<std::string> results = runtime_values(exit.values);
    simple(results.empty() ? "return" : "return " + grouped(results));
  }

  void write(Term origin, const ir::Call& call) {
    const Item& callee = *call.callee.instance.item;
    if (!callee.def) {
      throw UsageError(fmt::format("{}:{}:{}: `{}` is called here but has no def; write (def {} …)",
                                   origin.tree().source()->name, origin.position().line,
                                   origin.position().column, callee.name, callee.name));
    }
    bind(call.results,
         fmt::format("{}({})", identifier(callee.name), commas(runtime_values(call.arguments))));
  }

  void write(Term /*origin*/, const ir::Block& block) {
    out_.open("");
    statements(block);
    out_.close();
  }

  void write(Term /*origin*/, const ir::If& branch) {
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

  void write(Term /*origin*/, const ir::Match& match) {
    out_.open("match " + expressions_.write(match.subject, Typed::No, Binds::Or));
    for (const ir::Match::Arm& arm : match.arms) {
      out_.open(expressions_.pattern(arm.pattern, match.subject.type) + " =>");
      if (match.subject.type.kind() == TypeKind::Data)
        unbox(arm.pattern, match.subject.type.data());
      inside(arm.body);
      out_.close();
    }
    out_.close();
  }

  void write(Term /*origin*/, const ir::Loop& loop) {
    // An index may be out of range if the loop never gets to its read, so this can't fail.
    for (const Rows::Row& row : context_.rows.of_loop(loop)) {
      simple(fmt::format("let {} = rt::row(&{}, {})", row.name, value(row.read->operands.front()),
                         value(row.read->operands.back())));
    }
    out_.open("while " + condition(loop.condition));
    statements(loop.body);
    out_.close();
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
      patterns.push_back((variable->is_mutable ? "mut " : "") + identifier(variable->name));
      types.push_back(context_.layout.type(variable->type));
    }
    if (patterns.empty()) return simple(source);
    simple(fmt::format("let {}: {} = {}", grouped(patterns), grouped(types), source));
  }

  void unbox(const ir::Pattern& pattern, const DataType& data) {
    const std::vector<DataField>& fields = data.constructors[pattern.constructor].fields;
    for (std::size_t i = 0; i < fields.size(); ++i) {
      if (!context_.layout.is_boxed(data, fields[i])) continue;
      simple(
          fmt::format("let {0} = DeepBox::into_inner({0})", identifier(pattern.fields[i]->name)));
    }
  }

  Lines& out_;
  Context context_;
  Expressions expressions_;
};

std::string parameter(const Layout& layout, const ir::Function& function,
                      const Variable& variable) {
  const auto loan = std::ranges::find(function.loans, &variable, &ir::Loan::entry);
  if (loan == function.loans.end())
    return identifier(variable.name) + ": " + layout.type(variable.type);
  return identifier(loan->current->name) + ": &mut " + layout.type(variable.type);
}

}  // namespace

void write_function(Lines& out, const Layout& layout, const Checks& checks,
                    const ir::Function& function) {
  std::vector<std::string> parameters;
  parameters.reserve(function.parameters.size());
  for (const Variable* variable : function.parameters) {
    parameters.push_back(parameter(layout, function, *variable));
  }
  std::vector<std::string> results;
  for (const Variable* result : function.results) {
    if (!result->ghost) results.push_back(layout.type(result->type));
  }

  const Item& spec = *function.instance.item;
  out.separate();
  write_contract(out, checks, spec);
  out.open(fmt::format("pub fn {}({}){}", identifier(spec.name), commas(parameters),
                       results.empty() ? "" : " -> " + grouped(results)));
  const Rows rows(function, checks);
  BodyWriter(out, {layout, checks, function, rows}).statements(function.body.value());
  out.close();
}

}  // namespace b17::backend_rust
