#include "emit/functions.hpp"

#include <fmt/format.h>

#include <cstddef>
#include <string>
#include <vector>

#include "b17/errors.hpp"
#include "emit/erasure.hpp"
#include "emit/writes.hpp"

namespace b17::backend_rust {
namespace {

class BodyWriter {
 public:
  BodyWriter(Lines& out, const Context& context)
      : out_(out), context_(context), expressions_(context) {}

  void statements(Terms list) {
    for (const Term next : list) {
      statement(next);
      if (leaves(next)) return;
    }
  }

 private:
  void statement(Term term) {
    if (is_erased(context_.module, term)) return;
    switch (term.kind()) {
      case Kind::Let:
      case Kind::LetMut:
        return let(term);
      case Kind::LetCall:
      case Kind::LetMutCall:
        return let_results(term);
      case Kind::Call:
        return simple(call(term));
      case Kind::Set:
        return simple(expressions_.write(term[1]) + " = " + expressions_.write(term[2]));
      case Kind::SetIdx:
      case Kind::Push:
        return simple(Write(out_, context_, term).text());
      case Kind::IfStmt:
        out_.open("if " + expressions_.write(term[1], Binds::Or));
        return branches(term);
      case Kind::Block:
        out_.open("");
        inside(term);
        return out_.close();
      case Kind::While:
        return loop(term);
      case Kind::MatchStmt:
        return match(term);
      case Kind::Return:
        return simple(term.size() == 1 ? "return" : "return " + grouped(all(term.operands())));
      case Kind::Panic:
        return simple(fmt::format("rt::panic({})", rust_string(string_value(term[1]))));
      case Kind::Print:
        return simple(fmt::format("rt::print({})", expressions_.write(term[1])));
      default:
        throw Fault(fmt::format("the Rust backend can't write {}", node_id(term)));
    }
  }

  void simple(const std::string& text) { out_.add(text + ";"); }

  // A statement for which braces are already open.
  void inside(Term term) {
    if (term.kind() == Kind::Block) return statements(term.operands());
    statement(term);
  }

  std::vector<std::string> all(Terms terms) const {
    std::vector<std::string> written;
    for (const Term term : terms) written.push_back(expressions_.write(term));
    return written;
  }

  void bind(const std::vector<Term>& names, const std::string& value) {
    std::vector<std::string> patterns;
    std::vector<std::string> types;
    for (const Term name : names) {
      const Variable& variable = context_.module.variable(name);
      patterns.push_back((variable.is_mutable ? "mut " : "") + identifier(variable.name));
      types.push_back(context_.layout.type(variable.type));
    }
    simple(fmt::format("let {}: {} = {}", grouped(patterns), grouped(types), value));
  }

  void let(Term term) {
    const Term value = term[3];
    const bool replaces = value.kind() == Kind::Replace;
    bind({term[1]}, replaces ? Write(out_, context_, value).text() : expressions_.write(value));
  }

  void let_results(Term term) {
    std::vector<Term> names;
    for (const Term binding : term[1].children()) names.push_back(binding[0]);
    bind(names, call(term[2]));
  }

  std::string call(Term term) const {
    const Item& callee = *context_.module.meaning(term).item;
    if (!callee.def) {
      throw UsageError(fmt::format("{}:{}:{}: `{}` is called here but has no def; write (def {} …)",
                                   term.tree().source()->name, term.position().line,
                                   term.position().column, callee.name, callee.name));
    }
    return fmt::format("{}({})", identifier(callee.name), commas(all(term.children(2))));
  }

  void loop(Term term) {
    // An index may be out of range if the loop never gets to its read, so this can't fail.
    for (const Rows::Row& row : context_.rows.of_loop(term)) {
      simple(fmt::format("let {} = rt::row(&{}, {})", row.name, expressions_.write(row.read[1]),
                         expressions_.write(row.read[2])));
    }
    out_.open("while " + expressions_.write(term[1], Binds::Or));
    statements(Loop(term).body);
    out_.close();
  }

  void branches(Term term) {
    inside(term[2]);
    const Term otherwise = term[3];
    if (otherwise.kind() == Kind::IfStmt) {
      out_.reopen("else if " + expressions_.write(otherwise[1], Binds::Or));
      return branches(otherwise);
    }
    if (!is_erased(context_.module, otherwise)) {
      out_.reopen("else");
      inside(otherwise);
    }
    out_.close();
  }

  void match(Term term) {
    out_.open("match " + expressions_.write(term[1], Binds::Or));
    for (const Term arm : term.children(2)) {
      out_.open(expressions_.pattern(arm[1]) + " =>");
      if (arm[1].kind() == Kind::Pattern) unbox(arm[1]);
      inside(arm[2]);
      out_.close();
    }
    out_.close();
  }

  void unbox(Term pattern) {
    const Meaning& meaning = context_.module.meaning(pattern);
    const DataType& data = meaning.item->data;
    const std::vector<DataField>& fields = data.constructors[meaning.constructor].fields;
    for (std::size_t i = 0; i < fields.size(); ++i) {
      if (!context_.layout.is_boxed(data, fields[i])) continue;
      simple(fmt::format("let {0} = DeepBox::into_inner({0})", identifier(pattern[i + 1].text())));
    }
  }

  Lines& out_;
  Context context_;
  Expressions expressions_;
};

void write_clauses(Lines& out, std::string_view title, const std::vector<Term>& clauses) {
  if (clauses.empty()) return;
  out.add(fmt::format("///\n/// {}\n///", title));
  for (const Term clause : clauses) out.add(fmt::format("/// - `{}`", print(clause)));
}

void write_contract(Lines& out, const Context& context, const Item& item) {
  out.add(fmt::format("/// `{}` `{}` `{}`", print(item.declaration[2]), print(item.declaration[3]),
                      print(item.declaration.back())));
  write_clauses(out,
                context.checks.rests_on_proofs()
                    ? "# Requires\n///\n/// The caller owes these. Without them, a result may be "
                      "wrong and no check may notice."
                    : "# Requires",
                item.preconditions);
  write_clauses(out, "# Ensures", item.postconditions);
}

}  // namespace

void write_function(Lines& out, const Context& context, const Item& item) {
  std::vector<std::string> parameters;
  parameters.reserve(item.parameters.size());
  for (const Variable* parameter : item.parameters) {
    parameters.push_back(identifier(parameter->name) + ": " + context.layout.type(parameter->type));
  }
  std::vector<std::string> results;
  results.reserve(item.results.size());
  for (const Variable* result : item.results) results.push_back(context.layout.type(result->type));

  out.separate();
  write_contract(out, context, item);
  out.open(fmt::format("pub fn {}({}){}", identifier(item.name), commas(parameters),
                       results.empty() ? "" : " -> " + grouped(results)));
  BodyWriter(out, context).statements(item.body.operands());
  out.close();
}

}  // namespace b17::backend_rust
