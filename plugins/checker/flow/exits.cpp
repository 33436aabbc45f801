#include "flow/exits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "b17/kit/analysis.hpp"
#include "b17/support/text.hpp"
#include "b17/views.hpp"

namespace b17::checker::flow {
namespace {

// What lies around a statement.
struct Around {
  bool loop = false;
  Term ghost_block;  // the innermost `ghost if` or `by` block
  Term proof;        // the innermost `by` block
  bool loop_is_in_ghost_block = false;
};

class Exits {
 public:
  Exits(Context& context, const Item& item) : context_(context), item_(item) {}

  void visit(Term term, Around around) {
    const Kind kind = term.kind();
    if (is_one_of(kind, Kind::Break, Kind::Continue)) jump(term, around);
    if (kind == Kind::Return) {
      const Term barrier = item_.kind == Kind::Lemma ? around.proof : around.ghost_block;
      if (barrier) report_escape(term, barrier);
    }
    if (kind == Kind::GhostSet && around.proof) write_in_proof(term, around.proof);

    if (is_loop(kind)) around.loop = around.loop_is_in_ghost_block = true;
    if (kind == Kind::AssertBy) around.proof = term;
    if (is_one_of(kind, Kind::AssertBy, Kind::GhostIf)) {
      around.ghost_block = term;
      around.loop_is_in_ghost_block = false;
    }
    for (const Term child : term.children()) {
      if (!is_expression(child.kind())) visit(child, around);
    }
  }

 private:
  void jump(Term term, const Around& around) {
    if (!around.loop) {
      context_.reporter.error(term, kMissingReturn,
                              fmt::format("`{}` is not inside a loop", keyword(term.kind())),
                              "use `return` to leave the function");
    } else if (!around.loop_is_in_ghost_block) {
      report_escape(term, around.ghost_block);
    }
  }

  void report_escape(Term jump, Term block) {
    const bool is_proof = block.kind() == Kind::AssertBy;
    context_.reporter.error(
        jump, kRuntimeInLemma,
        fmt::format("`{}` can't jump out of {}", keyword(jump.kind()),
                    is_proof ? spelt(jump, "a `by` block", "an `assert-by`")
                             : spelt(jump, "a `ghost if`", "a `ghost-if`")),
        is_proof
            ? "let the block run to its end, with an `if` around the rest of it"
            : "jump from an ordinary `if`, or put the rest of the ghost code in the other branch");
  }

  void write_in_proof(Term write, Term proof) {
    const Term root = place_root(view::Write(write).place);
    const Variable* variable = context_.module.meaning(root).variable;
    if (variable == nullptr || is_within(variable->declaration, proof)) return;
    context_.reporter.error(
        write, kRuntimeInLemma,
        fmt::format("`{}` is declared outside this proof, which can't write it", variable->name),
        "all that the proof does is forgotten after it: write a variable of its own, or assign "
        "this one before the `assert`");
  }

  Context& context_;
  const Item& item_;
};

// That has been reported, and is why no `return` is written.
bool assigns_result(const Module& module, const Item& item, Term statement) {
  if (statement.kind() != Kind::Set) return false;
  const Term place = view::Write(statement).place;
  return module.meaning(place).variable == nullptr &&
         std::ranges::count(item.results, place.text(), &Variable::name) != 0;
}

}  // namespace

void check_exits(Context& context, const Item& item) {
  Exits(context, item).visit(item.body, {});
  if (item.kind != Kind::Spec || item.results.empty()) return;
  if (!std::ranges::all_of(item.body.operands(), falls_through)) return;
  if (std::ranges::any_of(item.body.operands(),
                          [&](Term each) { return assigns_result(context.module, item, each); }))
    return;
  Diagnostic& diagnostic = context.reporter.error(
      item.body, kMissingReturn, fmt::format("`{}` can run off its end with no result", item.name),
      "end every path with `return` or `panic`; that includes the path after a loop that can end");
  // Dafny's way is to leave each result in a variable of its name.
  std::vector<std::string> names;
  for (const Variable* result : item.results) {
    const auto holds_it = [&](const auto& each) {
      return each->name == result->name && each->scope == item.body;
    };
    if (std::ranges::none_of(item.variables, holds_it)) return;
    names.emplace_back(result->name);
  }
  const auto last = item.body.span().end - 1;
  if (is_infix(item.body))
    diagnostic.suggestions.push_back({last, last, fmt::format("return {}; ", join(names, ", "))});
}

}  // namespace b17::checker::flow
