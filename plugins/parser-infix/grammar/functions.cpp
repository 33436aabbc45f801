// Specs, defs, functions, lemmas and constants.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "grammar/grammar.hpp"
#include "slips/slips.hpp"

namespace b17::infix {
namespace {

constexpr auto kClauses = std::to_array(
    {Kind::Requires, Kind::Ensures, Kind::Decreases, Kind::Panics, Kind::Cost, Kind::Effects});

// After a `,` these words open a clause, unless only a variable of that name would make sense.
bool starts_clause(Reader& in) {
  if (in.peek().is_any("requires", "ensures", "decreases", "invariant")) return true;
  return in.peek().is_any("panics", "cost", "effects") && starts_expression(in.peek(1));
}

bool goes_on(Reader& in) {
  return in.accept(",") && !in.peek().is_any("{", ";") && !starts_clause(in);
}

Nodes effect_words(Reader& in) {
  Nodes words;
  do {
    const Token& word = in.expect_name("an effect: `alloc`, `panic`, `io` or `diverge`");
    words.push_back(in.atom(Kind::Word, word.span, word.text));
  } while (goes_on(in));
  return words;
}

// Adds the clauses as they are written. Gives whether one of them lists effects.
bool add_clauses(Reader& in, Nodes& parts, bool before_body) {
  bool has_effects = false;
  for (;;) {
    if (slips::clause(in, before_body)) continue;
    const Token& word = in.peek();
    const auto* found =
        std::ranges::find_if(kClauses, [&](Kind kind) { return word.is(keyword(kind)); });
    const bool is_foreign = slips::accept_for(in, "recommends", "requires");
    if (!is_foreign && found == kClauses.end()) return has_effects;
    if (!is_foreign) in.next();
    const Kind kind = is_foreign ? Kind::Requires : *found;
    Nodes operands;
    if (kind == Kind::Effects) {
      has_effects = true;
      operands = effect_words(in);
    } else if (is_one_of(kind, Kind::Panics, Kind::Cost)) {
      operands = {expression_before(in, Follows::Block)};
      if (goes_on(in)) in.expected("a clause or the body", "this clause has one expression");
    } else {
      operands = clause_expressions(in);
    }
    parts.push_back(in.form(kind, in.since(word.span), std::move(operands), word.span));
  }
}

// With `mutables`, the place of each `mut` is added to it, for the caller to report.
Nodes parameters(Reader& in, std::vector<std::size_t>* mutables = nullptr) {
  Nodes bindings;
  in.until_closed(in.expect("(", "before the parameters"), [&] {
    if (mutables != nullptr && in.at("mut") && in.peek(1).is_name()) {
      mutables->push_back(in.index());
      in.next();
    }
    bindings.push_back(binding(in));
  });
  return bindings;
}

bool accept_arrow(Reader& in) {
  if (in.accept("->") || slips::accept_for(in, "returns", "->")) return true;
  if (!in.at(":")) return false;
  in.slip(in.next().span, "expected `->`, found `:`", "a result's type follows `->`", " ->");
  return true;
}

bool starts_named_results(Reader& in) {
  return in.at("(") && (in.peek(1).is(")") || in.peek(2).is(":"));
}

Node results(Reader& in) {
  const Span arrow = in.peek().span;
  if (!accept_arrow(in)) return in.form(Kind::Returns, in.gap(), {});
  Nodes bindings;
  if (starts_named_results(in)) {
    bindings = parameters(in);
  } else {
    const Node name = in.atom(Kind::Name, before(in.peek().span), "result");
    const Node sort = type(in);
    bindings = {in.list(Kind::Binding, sort.span, {name, sort})};
  }
  return in.form(Kind::Returns, in.since(arrow), std::move(bindings), arrow);
}

// The type of a function that is one expression. A name for its result goes to `named`.
Node result_type(Reader& in, std::optional<Node>& named) {
  if (!accept_arrow(in)) {
    in.slip(in.gap(), "expected `->` and the function's result type",
            "a `ghost fn` or a `pure fn` gives a value; a proof is a `lemma`", " -> bool");
    return in.stand_in(in.gap());
  }
  if (!starts_named_results(in)) return type(in);
  const Token& opener = in.next();
  const Node name = in.name("the result's name");
  in.next();
  const Node sort = type(in);
  in.accept(",");
  if (in.peek().is_name()) in.expected("`)`", "this function has one result, which may be a tuple");
  in.close(opener, "`,`");
  const Node unwritten = in.atom(Kind::InferredType, before(sort.span));
  named = in.form(Kind::Returns, name.span, {in.list(Kind::Binding, name.span, {name, unwritten})});
  return sort;
}

Node statement_body(Reader& in, bool has_results) {
  const Span start = in.peek().span;
  if (!in.at("{")) {
    in.expected("`{` or a clause",
                "the clauses are `requires`, `ensures`, `panics`, `effects` and "
                "`decreases`; a contract with no body is a `spec`");
  }
  const Setting context(in.returns_values, has_results);
  Nodes parts = statements(in, "the body");
  const Node body = in.form(Kind::Body, in.since(start), std::move(parts));
  slips::open_ends(in, body);
  return body;
}

Node expression_body(Reader& in) {
  const Span start = in.peek().span;
  if (in.at("=")) return slips::equated_body(in);
  const Setting context(in.gives_result, true);
  const Node value = braced_value(in, "the function");
  return in.form(Kind::Body, in.since(start), {value});
}

Node headed(Reader& in, Kind kind, const ItemHead& head, Nodes parts) {
  parts.insert(parts.begin(), in.atom(Kind::Word, head.word, head.keyword));
  return in.list(kind, in.since(head.start), parts);
}

void end_spec(Reader& in, const ItemHead& head, bool has_results) {
  if (!in.at("{") || head.is_extern) return in.expect_semicolon("the spec");
  in.slip(head.word, "a `spec` has no body",
          "write `fn` for both in one piece, or end the spec with `;` and add a `def`", "fn");
  statement_body(in, has_results);
}

}  // namespace

Nodes clause_expressions(Reader& in) {
  if (in.at("*") && !starts_expression(in.peek(1))) {
    in.expected("an expression", "for code that may not end, declare `effects diverge`");
  }
  Nodes claims;
  do {
    claims.push_back(expression_before(in, Follows::Block));
  } while (goes_on(in));
  return claims;
}

Node function(Reader& in, const ItemHead& head) {
  const bool is_spec = head.keyword == "spec";
  const bool is_lemma = head.keyword == "lemma";
  const bool is_expression = head.keyword.ends_with("-fn");
  const Token& name = in.expect_name("the function's name");
  const Span angle = in.peek().span;
  Nodes generics = type_parameters(in);
  const Span generics_span = in.since(angle);
  const Span opener = in.peek().span;
  std::vector<std::size_t> mutables;
  const Nodes bindings = parameters(in, is_spec || is_expression ? nullptr : &mutables);
  Nodes parts = {in.name(name), is_expression ? in.list(Kind::List, in.since(opener), bindings)
                                              : in.form(Kind::Params, in.since(opener), bindings)};
  std::optional<Node> named_result;
  if (is_expression) {
    parts.push_back(result_type(in, named_result));
  } else if (!is_lemma) {
    parts.push_back(results(in));
  } else if (in.at("->") && in.peek(1).is("(") && in.peek(2).is(")")) {
    in.next();
    in.skip_brackets();
  } else if (in.peek().is_any("->", "returns")) {
    in.report({results(in).span, "a lemma has no result",
               "state `ensures exists …`, and let the caller `obtain` the value"});
  }
  const bool has_results = !is_lemma && in.term(parts.back()).size() > 1;
  if (in.at("where")) slips::where_clause(in, generics);
  add_marks(in, head, parts);
  if (!generics.empty())
    parts.push_back(in.form(Kind::Generics, generics_span, std::move(generics)));
  if (named_result) parts.push_back(*named_result);
  const bool has_effects = add_clauses(in, parts, !is_spec && !head.is_extern);
  if (!mutables.empty()) slips::mutable_parameters(in, mutables);

  if (is_spec) {
    // Only a `fn` has its effects inferred.
    if (!has_effects) parts.push_back(in.form(Kind::Effects, in.gap(), {}));
    in.has_results[name.text] = has_results;
    end_spec(in, head, has_results);
    return headed(in, Kind::Spec, head, std::move(parts));
  }
  if (head.is_extern) {
    in.expect_semicolon("the declaration");
  } else {
    parts.push_back(is_expression ? expression_body(in) : statement_body(in, has_results));
  }
  const Kind kind = is_expression ? Kind::GhostFn : (is_lemma ? Kind::Lemma : Kind::FnItem);
  return headed(in, kind, head, std::move(parts));
}

Node def(Reader& in, const ItemHead& head) {
  const auto spec = in.has_results.find(in.peek().text);
  const bool has_spec = spec != in.has_results.end();
  if (!has_spec && in.peek(1).is_any("(", "<")) {
    in.slip(head.word, "a `def` has no signature", "write `fn`, or give it a `spec`", "fn");
    ItemHead as_fn = head;
    as_fn.keyword = "fn";
    return function(in, as_fn);
  }
  Nodes parts = {in.name("the name of a spec")};
  if (in.peek().is_any("(", "<")) {
    const Span start = in.peek().span;
    type_parameters(in);
    parameters(in);
    results(in);
    in.slip(in.since(start), "a `def` has no signature", "delete it: the spec has it", "");
  }
  add_clauses(in, parts, true);
  for (const Node& clause : parts) {
    if (is_one_of(in.kind(clause), Kind::Name, Kind::Ensures, Kind::Decreases)) continue;
    in.report({clause.span, "a def's only clauses are `ensures` and `decreases`",
               "move this one to its spec"});
  }
  parts.push_back(statement_body(in, !has_spec || spec->second));
  return headed(in, Kind::Def, head, std::move(parts));
}

Node constant(Reader& in, const ItemHead& head) {
  Nodes parts = {in.name("the constant's name"), in.list(Kind::List, in.gap(), {})};
  if (in.peek().is_any("=", ":=")) {
    in.slip(in.gap(), "expected `:` and the constant's type", "write `const N: i64 = 1;`", ": i64");
  } else {
    in.expect(":", "and the constant's type");
    parts.push_back(type(in));
  }
  add_marks(in, head, parts);
  if (!slips::accept_for(in, ":=", "=")) in.expect("=", "and the constant's value");
  const Node value = expression(in);
  parts.push_back(in.form(Kind::Body, value.span, {value}));
  in.expect_semicolon("the constant");
  return headed(in, Kind::GhostFn, head, std::move(parts));
}

}  // namespace b17::infix
