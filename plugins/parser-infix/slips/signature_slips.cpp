// Rust's signatures, whose repairs change several places at once.
#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "slips/slips.hpp"

namespace b17::infix::slips {
namespace {

// `impl<T: Ord> Stack<T> {`.
struct ImplHead {
  Span span;
  std::string_view generics;  // without the angles
  std::string_view name;
  std::string_view type;
};

// Makes each method up to the token `closer` ahead a function of the module.
Splice as_functions(Reader& in, const ImplHead& head, std::size_t closer) {
  std::vector<Splice> splices = {replacing(through(head.span, before(in.peek().span)), "")};
  for (std::size_t ahead = 0; ahead < closer; ++ahead) {
    const Token& token = in.peek(ahead);
    const Token& next = in.peek(ahead + 1);
    if (token.is("Self")) {
      // Before `{ x: 1 }` it names the constructor, and before a body it is the result's type.
      const bool is_result = ahead > 0 && in.peek(ahead - 1).is("->");
      const bool is_type = is_result || !next.is_any("{", "(", "::");
      splices.push_back(replacing(token.span, std::string(is_type ? head.type : head.name)));
    }
    if (!token.is("fn") || !next.is_name()) continue;
    ahead += 2;
    if (!head.generics.empty()) {
      splices.push_back(
          in.peek(ahead).is("<")
              ? inserting_after(in.peek(ahead).span, fmt::format("{}, ", head.generics))
              : inserting_after(next.span, fmt::format("<{}>", head.generics)));
    }
    while (ahead < closer && !in.peek(ahead).is("(")) ++ahead;
    const Token& first = in.peek(ahead + 1);
    std::size_t receiver = ahead + 1;
    while (in.peek(receiver).is_any("&", "mut")) ++receiver;
    if (receiver >= closer || !in.peek(receiver).is("self") || in.peek(receiver + 1).is(":"))
      continue;
    const Span self = in.peek(receiver).span;
    const Span marks = through(first.span, before(self));
    splices.push_back(
        first.is("&")
            ? replacing(through(marks, self), fmt::format("self: {}{}", in.text(marks), head.type))
            : inserting_after(self, fmt::format(": {}", head.type)));
  }
  splices.push_back(replacing(in.peek(closer).span, ""));
  return in.merged(splices);
}

void impl_head(Reader& in) {
  const Span word = in.next().span;
  Mistake mistake{word, "there is no `impl`, and there are no traits",
                  "write `fn f(x: &T)` on its own, and call it as `x.f()`"};
  ImplHead head;
  if (const Nodes generics = type_parameters(in); !generics.empty()) {
    head.generics = in.text(through(generics.front().span, generics.back().span));
  }
  head.name = in.peek().text;
  head.type = in.source(type(in));
  const bool is_trait = in.accept("for");
  if (is_trait) type(in);
  if (!in.accept("{")) in.fail(std::move(mistake));
  head.span = in.since(word);
  if (const auto closer = in.closer_around(0); closer && !is_trait) {
    mistake.suggestions = {as_functions(in, head, *closer)};
  }
  in.report(std::move(mistake));
  ++in.spare_closers;
  in.is_in_impl = true;
}

}  // namespace

bool group_of_items(Reader& in) {
  if (in.at("impl")) {
    impl_head(in);
    return true;
  }
  if (!in.at("verus") || !in.peek(1).is("!") || !in.peek(2).is("{")) return false;
  const Span start = in.next().span;
  in.next();
  in.next();
  in.slip(in.since(start), "there is no `verus!`", "delete it, and its `}`", "");
  return true;
}

void mutable_parameters(Reader& in, const std::vector<std::size_t>& words) {
  std::set<std::string_view> names;
  std::string copies;
  for (const std::size_t word : words) {
    names.insert(in.taken(word + 1).text);
    copies += fmt::format(" var {0} = {0}_in;", in.taken(word + 1).text);
  }
  // The contract speaks of the value that came in, and the body of the copy.
  std::vector<Splice> splices;
  for (std::size_t at = words.front(); at < in.index(); ++at) {
    const Token& token = in.taken(at);
    if (std::ranges::binary_search(words, at)) {
      splices.push_back(replacing(through(token.span, before(in.taken(at + 1).span)), ""));
    } else if (token.is_name() && names.contains(token.text) && !in.taken(at - 1).is(".")) {
      splices.push_back(inserting_after(token.span, "_in"));
    }
  }
  Mistake mistake{in.taken(words.front()).span, "a parameter can't be `mut`",
                  "copy it with `var y = x;`, or take `x: &mut T` to change the caller's value"};
  if (in.at("{")) {
    splices.push_back(inserting_after(in.peek().span, copies));
    mistake.suggestions = {in.merged(splices)};
  }
  in.report(std::move(mistake));
}

void where_clause(Reader& in, const Nodes& generics) {
  const Span gap = in.gap();
  Mistake mistake{in.next().span, "there is no `where` clause",
                  "give bounds where they are declared: `<T: Ord>`"};
  std::vector<Splice> splices;
  do {
    const std::string_view name = in.peek().text;
    const auto declared = std::ranges::find_if(generics, [&](const Node& generic) {
      const Term term = in.term(generic);
      return (term.is_atom() ? term : term[0]).text() == name;
    });
    if (declared == generics.end() || !in.peek(1).is(":")) in.fail(std::move(mistake));
    in.next();
    in.next();
    const Span first = in.peek().span;
    do {
      in.expect_name("a bound");
    } while (in.accept("+"));
    splices.push_back(inserting_after(
        declared->span,
        fmt::format("{} {}", in.term(*declared).is_atom() ? ":" : " +", in.text(in.since(first)))));
  } while (in.accept(",") && in.peek(1).is(":"));
  std::ranges::stable_sort(splices, {}, &Splice::begin);
  splices.push_back(replacing(in.since(gap), ""));
  mistake.suggestions = {in.merged(splices)};
  in.report(std::move(mistake));
}

}  // namespace b17::infix::slips
