// Data types.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <string>

#include "grammar/grammar.hpp"
#include "slips/slips.hpp"

namespace b17::infix {
namespace {

// All fields of a type differ, so the name is made from the constructor's.
void report_unnamed_field(Reader& in, const Token& constructor, std::size_t index) {
  std::string name(constructor.text);
  std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
  in.slip(before(in.peek().span), "expected a field's name before its type",
          "every field has a name: `Leaf(value: i64)`", fmt::format("{}{}: ", name, index));
}

Node with_fields(Reader& in, const Token& name, const Span& written) {
  Nodes parts = {in.atom(Kind::Name, written, name.text)};
  std::vector<std::string_view> fields;
  if (in.at("(")) {
    in.until_closed(in.next(), [&] {
      if (in.peek(1).is(":")) {
        fields.push_back(in.peek().text);
        parts.push_back(binding(in));
      } else {
        if (!in.peek().is_name() && !in.peek().is_any("(", "[")) in.expected("a field");
        report_unnamed_field(in, name, parts.size() - 1);
        parts.push_back(type(in));
      }
    });
  }
  in.fields_of[name.text] = std::move(fields);
  return in.list(Kind::Constructor, in.since(written), parts);
}

Node constructor(Reader& in) {
  const Token& name = in.expect_name("a constructor's name");
  if (!in.at("{")) return with_fields(in, name, name.span);
  slips::braced_fields(in, name, "");
  return in.stand_in(name.span);
}

}  // namespace

Node data_type(Reader& in, const ItemHead& head) {
  const Token& name = in.expect_name("the type's name");
  Nodes parts = {in.name(name)};
  const Span angle = in.at("<") ? in.peek().span : in.gap();
  const Nodes parameters = type_parameters(in);
  parts.push_back(in.list(Kind::List, in.since(angle), parameters));
  add_marks(in, head, parts);

  if (head.is_extern) {
    in.expect_semicolon("the declaration");
  } else if (in.at("(")) {
    parts.push_back(with_fields(in, name, name.span));
    in.expect_semicolon("the fields");
  } else if (in.at("=")) {
    slips::barred_constructors(in, constructor);
  } else if (in.at("{") && (in.peek(2).is(":") || in.peek(1).is("pub"))) {
    slips::braced_fields(in, name, ";");
  } else {
    if (!in.at("{")) {
      in.expected("`(` or `{`",
                  "write `data Point(x: i64, y: i64);` or `data Side { Left, Right }`");
    }
    const Token& opener = in.next();
    if (in.at("}")) in.expected("a constructor");
    in.until_closed(opener, [&] { parts.push_back(constructor(in)); });
  }
  return in.form(Kind::Data, in.since(head.start), std::move(parts), head.word);
}

}  // namespace b17::infix
