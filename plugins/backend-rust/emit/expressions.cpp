#include "emit/expressions.hpp"

#include <fmt/format.h>

#include <vector>

#include "b17/errors.hpp"
#include "emit/enums.hpp"
#include "emit/text.hpp"

namespace b17::backend_rust {
namespace {

Binds tighter(Binds binds) { return static_cast<Binds>(static_cast<int>(binds) + 1); }

// Rust knows the type of these without looking further.
bool has_own_type(Term term) {
  const Kind kind = term.kind();
  return kind == Kind::Variable || kind == Kind::Len || kind == Kind::Idx || kind == Kind::Field ||
         kind == Kind::Get;
}

bool is_division(Kind kind) { return kind == Kind::Divide || kind == Kind::Remainder; }

}  // namespace

std::string site(Term node) { return rust_string(node_id(node)); }

std::string Expressions::write(Term term, Binds least) const {
  const Code written = code(term);
  return written.binds < least ? fmt::format("({})", written.text) : written.text;
}

Expressions::Code Expressions::code(Term term) const {
  switch (term.kind()) {
    case Kind::Integer:
      return integer(term);
    case Kind::True:
    case Kind::False:
      return {std::string(term.text())};
    case Kind::Variable:
      return {identifier(term.text())};
    case Kind::Add:
      return arithmetic(term, Family::Overflow, "add", Binds::Sum);
    case Kind::Subtract:
      return arithmetic(term, Family::Overflow, "sub", Binds::Sum);
    case Kind::Multiply:
      return arithmetic(term, Family::Overflow, "mul", Binds::Product);
    case Kind::Divide:
      return arithmetic(term, Family::Div, "div", Binds::Product);
    case Kind::Remainder:
      return arithmetic(term, Family::Div, "rem", Binds::Product);
    case Kind::Neg:
      return negation(term);
    case Kind::Equal:
    case Kind::NotEqual:
    case Kind::Less:
    case Kind::LessEqual:
    case Kind::Greater:
    case Kind::GreaterEqual:
      return comparison(term);
    case Kind::And:
      return infix(term, "&&", Binds::And);
    case Kind::Or:
      return infix(term, "||", Binds::Or);
    case Kind::Implies:
      return {fmt::format("!{} || {}", write(term[1], Binds::Prefix), write(term[2], Binds::And)),
              Binds::Or};
    case Kind::Not:
      return {"!" + write(term[1], Binds::Prefix), Binds::Prefix};
    case Kind::If:
      return {fmt::format("if {} {{ {} }} else {{ {} }}", write(term[1], Binds::Or), write(term[2]),
                          write(term[3])),
              Binds::Braces};
    case Kind::Len:
      return {receiver(term[1]) + ".length()"};
    case Kind::Idx:
      return element(term);
    case Kind::VecNew:
      return empty_vector(term);
    case Kind::SeqBuild:
      return build(term);
    case Kind::Apply:
      return construct(term);
    case Kind::Match:
      return match(term);
    case Kind::Is: {
      const Meaning& meaning = context_.module.meaning(term);
      return {fmt::format("matches!({}, {} {{ .. }})", write(term[2]),
                          context_.layout.variant(meaning.item->data, meaning.constructor))};
    }
    case Kind::Field:
      return {"*" + receiver(term[1]) + accessor(term, "get"), Binds::Prefix};
    case Kind::Tuple: {
      std::vector<std::string> parts;
      for (const Term part : term.operands()) parts.push_back(write(part));
      return {grouped(parts)};
    }
    case Kind::Get:
      return {fmt::format("{}.{}", receiver(term[1]), term[2].text())};
    case Kind::Borrow:
      return {"&" + write(term[1]), Binds::Prefix};
    default:
      throw Fault(fmt::format("ghost code reached the Rust backend at {}", node_id(term)));
  }
}

// Where nothing around it says otherwise, Rust takes a number for an i32, and can't tell what an
// empty vector or a `None` would hold.
bool Expressions::type_is_given(Term term) const {
  const Term parent = term.parent();
  const Kind kind = parent.kind();
  if (kind == Kind::Case) return type_is_given(parent.parent());
  if (kind == Kind::If || kind == Kind::Tuple || kind == Kind::Apply) return type_is_given(parent);
  if (kind >= Kind::Add && kind <= Kind::GreaterEqual) {
    const Family family = is_division(kind) ? Family::Div : Family::Overflow;
    const bool is_call = kind <= Kind::Remainder && context_.checks.keeps(parent, family);
    return is_call || (term.is_atom() && has_own_type(parent[3 - term.index_in_parent()]));
  }
  if (kind == Kind::SeqBuild) return true;
  if (kind == Kind::Idx) return term.kind() == Kind::Integer;
  if (kind == Kind::SetIdx && term == parent[2]) return term.kind() == Kind::Integer;
  return kind == Kind::Replace || (is_statement(kind) && kind != Kind::MatchStmt);
}

Expressions::Code Expressions::integer(Term literal) const {
  return {fmt::format("{}{}", literal.text(), type_is_given(literal) ? "" : "_i64"),
          literal.text().starts_with('-') ? Binds::Prefix : Binds::Postfix};
}

Expressions::Code Expressions::infix(Term term, std::string_view symbol, Binds binds) const {
  return {fmt::format("{} {} {}", write(term[1], binds), symbol, write(term[2], tighter(binds))),
          binds};
}

Expressions::Code Expressions::comparison(Term term) const {
  return {fmt::format("{} {} {}", write(term[1], Binds::Sum), term[0].text(),
                      write(term[2], Binds::Sum)),
          Binds::Comparison};
}

Expressions::Code Expressions::arithmetic(Term term, Family family, std::string_view function,
                                          Binds binds) const {
  if (!context_.checks.keeps(term, family)) return infix(term, term[0].text(), binds);
  return {fmt::format("rt::{}({}, {}, {})", function, write(term[1]), write(term[2]), site(term))};
}

Expressions::Code Expressions::negation(Term term) const {
  if (!context_.checks.keeps(term, Family::Overflow)) {
    return {"-" + write(term[1], Binds::Postfix), Binds::Prefix};
  }
  return {fmt::format("rt::neg({}, {})", write(term[1]), site(term))};
}

std::string Expressions::subscript(Term index) const {
  if (index.kind() != Kind::Integer)
    return fmt::format("[{} as usize]", write(index, Binds::Prefix));
  // A negative one can be proved in range only where no run comes.
  return fmt::format("[{}{}]", index.text(), index.text().starts_with('-') ? "_i64 as usize" : "");
}

Expressions::Code Expressions::element(Term term) const {
  if (const std::string* row = context_.rows.name_of(term)) return {*row};
  if (!context_.checks.keeps(term, Family::Bounds)) return {receiver(term[1]) + subscript(term[2])};
  return {fmt::format("*{}.at({}, {})", receiver(term[1]), write(term[2]), site(term)),
          Binds::Prefix};
}

std::string Expressions::receiver(Term term) const {
  const bool is_reference =
      term.kind() == Kind::Field ||
      (term.kind() == Kind::Idx && context_.checks.keeps(term, Family::Bounds));
  return is_reference ? write(term).substr(1) : write(term, Binds::Postfix);
}

std::string Expressions::accessor(Term field, std::string_view prefix) const {
  const bool can_fail = context_.module.meaning(field).item->data.constructors.size() > 1;
  return fmt::format(".{}_{}({})", prefix, field[2].text(), can_fail ? site(field) : "");
}

Expressions::Code Expressions::empty_vector(Term term) const {
  if (type_is_given(term)) return {"Vec::new()"};
  const Type element_type = context_.module.type_of(term).element();
  return {fmt::format("Vec::<{}>::new()", context_.layout.type(element_type))};
}

Expressions::Code Expressions::build(Term term) const {
  const Term function = term[2];
  return {fmt::format("rt::build({}, {}, |{}| {})", write(term[1]), site(term),
                      identifier(function[1][0].text()), write(function[2]))};
}

Expressions::Code Expressions::construct(Term term) const {
  const Meaning& meaning = context_.module.meaning(term);
  const DataType& data = meaning.item->data;
  const DataConstructor& constructor = data.constructors[meaning.constructor];
  std::string turbofish;
  if (!type_is_given(term)) turbofish = angled(context_.layout.held_arguments(meaning.type));
  if (!turbofish.empty()) turbofish.insert(0, "::");

  std::vector<std::string> values;
  for (const DataField& field : constructor.fields) {
    const std::string value = write(term[values.size() + 1]);
    const bool boxed = context_.layout.is_boxed(data, field);
    values.push_back(boxed ? fmt::format("DeepBox::new({})", value) : value);
  }
  const Enum& declaration = context_.layout.of(data);
  return {context_.layout.variant(data, meaning.constructor, turbofish) +
              variant_fields(declaration, constructor, values),
          values.empty() || declaration.is_option ? Binds::Postfix : Binds::Braces};
}

std::string Expressions::pattern(Term pattern) const {
  std::vector<std::string> names;
  for (const Term name : pattern.operands()) names.push_back(identifier(name.text()));
  if (pattern.kind() == Kind::TuplePattern) return grouped(names);
  const Meaning& meaning = context_.module.meaning(pattern);
  const DataType& data = meaning.item->data;
  return context_.layout.variant(data, meaning.constructor) +
         variant_fields(context_.layout.of(data), data.constructors[meaning.constructor], names);
}

// Its subject is copied, so it has no boxes.
Expressions::Code Expressions::match(Term term) const {
  std::vector<std::string> arms;
  for (const Term arm : term.children(2)) {
    arms.push_back(fmt::format("{} => {}", pattern(arm[1]), write(arm[2])));
  }
  return {fmt::format("match {} {{ {} }}", write(term[1], Binds::Or), commas(arms)), Binds::Braces};
}

}  // namespace b17::backend_rust
