// Types, type parameters and paths.
#include <fmt/format.h>

#include <array>
#include <string>
#include <utility>

#include "grammar/grammar.hpp"
#include "slips/slips.hpp"

namespace b17::infix {
namespace {

constexpr auto kBuiltInTypes = std::to_array<std::pair<Kind, std::size_t>>({{Kind::VecType, 1},
                                                                            {Kind::SeqType, 1},
                                                                            {Kind::MultisetType, 1},
                                                                            {Kind::IsetType, 1},
                                                                            {Kind::MapType, 2}});

// Calls `read` for each part between `<` and `>`.
template <typename Read>
void in_angles(Reader& in, Read read) {
  in.next();
  do {
    read();
  } while (in.accept(",") && !in.peek().text.starts_with('>'));
  if (!in.accept_closing_angle()) in.expected("`,` or `>`");
}

// `[T]`, which may have been given a length.
Node slice(Reader& in, bool is_borrowed) {
  const Token& opener = in.next();
  const Node element = type(in);
  const bool has_length = in.accept(";");
  if (has_length) expression(in);
  in.close(opener, "`;`");
  const Span span = in.since(opener.span);
  if (has_length || !is_borrowed) {
    in.slip(span, "there is no array type",
            "write `vec<T>`, or `&[T]` for a parameter, and state a length with `requires`",
            is_borrowed ? fmt::format("[{}]", in.source(element))
                        : fmt::format("vec<{}>", in.source(element)));
  }
  return in.form(Kind::SliceType, span, {element});
}

Node tuple(Reader& in) {
  const Token& opener = in.next();
  if (in.at(")")) in.expected("a type", "there is no unit type; use `bool`, or a type of your own");
  Nodes parts;
  in.until_closed(opener, [&] { parts.push_back(type(in)); });
  if (parts.size() == 1) return {parts.front().id, in.since(opener.span)};
  return in.form(Kind::TupleType, in.since(opener.span), std::move(parts));
}

// The spelling of the path that starts with `first`.
std::string dotted(Reader& in, const Token& first) {
  std::string text(first.text);
  while (in.at(".") && in.peek(1).is_name()) {
    in.next();
    text += fmt::format(".{}", in.next().text);
  }
  return text;
}

Node type_parameter(Reader& in) {
  const Node name = in.name("a type parameter's name");
  if (in.at("(")) {
    const Span start = in.peek().span;
    in.skip_brackets();
    in.slip(in.since(start), "a bound follows a `:`", "write `T: Eq`", ": Eq");
  }
  if (!in.accept(":")) return name;
  Nodes parts = {name};
  do {
    const Token& bound = in.expect_name("a bound: `Copy`, `Clone`, `Eq`, `Ord` or `Hash`");
    parts.push_back(in.atom(Kind::Word, bound.span, bound.text));
  } while (in.accept("+"));
  return in.list(Kind::Generic, in.since(name.span), parts);
}

}  // namespace

Node named_type(Reader& in, const Token& name) {
  for (const Kind kind : {Kind::BoolType, Kind::I64Type, Kind::IntType, Kind::InferredType}) {
    if (name.is(keyword(kind))) return in.atom(kind, name.span);
  }
  return in.atom(Kind::NamedType, name.span, name.text);
}

Node type(Reader& in) {
  const auto nested = in.nest();
  if (in.at("(")) return tuple(in);
  if (in.at("[")) return slice(in, false);
  const Span start = in.peek().span;
  if (in.accept("&")) {
    const Kind kind = in.accept("mut") ? Kind::RefMutType : Kind::RefType;
    const Node target = in.at("[") ? slice(in, true) : type(in);
    return in.form(kind, in.since(start), {target}, start);
  }
  slips::module_qualifier(in);
  const Token& first = in.expect_name("a type");
  if (!in.peek().is_any(".", "<")) return named_type(in, first);
  const std::string name = dotted(in, first);
  const Span name_span = in.since(start);
  if (!in.at("<")) return in.atom(Kind::NamedType, name_span, name);

  Nodes parts;
  in_angles(in, [&] { parts.push_back(type(in)); });
  for (const auto& [kind, count] : kBuiltInTypes) {
    if (in.text(name_span) == keyword(kind) && parts.size() == count) {
      return in.form(kind, in.since(start), std::move(parts), name_span);
    }
  }
  parts.insert(parts.begin(), in.atom(Kind::Name, name_span, name));
  return in.list(Kind::AppliedType, in.since(start), parts);
}

Nodes type_parameters(Reader& in) {
  Nodes parameters;
  if (in.at("<")) in_angles(in, [&] { parameters.push_back(type_parameter(in)); });
  return parameters;
}

Node binding(Reader& in) {
  if (in.at("mut") && in.peek(1).is_name()) {
    in.slip(through(in.peek().span, before(in.peek(1).span)), "a parameter can't be `mut`",
            "copy it with `var y = x;`, or take `x: &mut T` to change the caller's value", "");
    in.next();
  }
  if (in.at("&") || (in.at("self") && !in.peek(1).is(":"))) {
    // The `impl` has been reported, with its receivers.
    const Span start = in.peek().span;
    while (in.is_in_impl && in.peek().is_any("&", "mut")) in.next();
    if (in.is_in_impl && in.accept("self")) return in.stand_in(start);
    in.expected(
        "a name and its type",
        "a receiver is a plain parameter, such as `s: &mut Stack`; `s.f(a)` calls `f(s, a)`");
  }
  const Node name = in.name("a name and its type, as in `x: i64`");
  if (!in.accept(":"))
    in.expected("`:` and a type", "each name has its own type: `a: i64, b: i64`");
  const Node sort = type(in);
  return in.list(Kind::Binding, in.since(name.span), {name, sort});
}

Node path(Reader& in, std::string_view what) {
  slips::module_qualifier(in);
  if (in.peek().is_name() && in.peek(1).is("::") && in.peek(2).is_name() &&
      in.follows != Follows::DoubleColon) {
    const Span start = in.next().span;
    in.next();
    in.slip(in.since(start), "a constructor is not qualified by its type",
            fmt::format("write {} alone", quote(in.peek().text)), "");
  }
  const Token& first = in.expect_name(what);
  const std::string name = dotted(in, first);
  return in.atom(Kind::Name, in.since(first.span), name);
}

}  // namespace b17::infix
