// Names from the libraries of Rust, Dafny and Verus, where the module has no use of its own for
// them. Each is reported, and resolved as what was meant, so that it hides no other error.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>

#include "b17/support/text.hpp"
#include "b17/views.hpp"
#include "resolve/resolution.hpp"

namespace b17::checker::resolving {
namespace {

constexpr auto kForeignConstructors =
    std::to_array<Renaming>({{"Some", "some"}, {"None", "none"}, {"Ok", "ok"}, {"Err", "err"}});

struct ForeignMethod {
  std::string_view name;
  std::size_t count;              // with the receiver
  std::string_view ours;          // {0} is the receiver
  std::optional<Kind> kind = {};  // Variable: the receiver alone. None: no one form
  std::string_view word = {};     // the constructor of an Is, or the field of a Field
};

constexpr auto kForeignMethods = std::to_array<ForeignMethod>({
    {"iter", 1, "{0}", Kind::Variable},
    {"into_iter", 1, "{0}", Kind::Variable},
    {"enumerate", 1, "{0}", Kind::Variable},
    {"copied", 1, "{0}", Kind::Variable},
    {"cloned", 1, "{0}", Kind::Variable},
    {"bytes", 1, "{0}", Kind::Variable},
    {"chars", 1, "{0}", Kind::Variable},
    {"as_bytes", 1, "{0}", Kind::Variable},
    {"as_slice", 1, "{0}", Kind::Variable},
    {"as_ref", 1, "{0}", Kind::Variable},
    {"view", 1, "{0}", Kind::Variable},
    {"to_string", 1, "{0}", Kind::Variable},
    {"to_vec", 1, "{0}.clone()", Kind::Clone},
    {"to_owned", 1, "{0}.clone()", Kind::Clone},
    {"length", 1, "len({0})", Kind::Len},
    {"size", 1, "len({0})", Kind::Len},
    {"to_multiset", 1, "multiset({0})", Kind::Multiset},
    {"is_empty", 1, "(len({0}) == 0)", Kind::Equal},
    {"is_some", 1, "({0} is some)", Kind::Is, "some"},
    {"is_none", 1, "({0} is none)", Kind::Is, "none"},
    {"is_ok", 1, "({0} is ok)", Kind::Is, "ok"},
    {"is_err", 1, "({0} is err)", Kind::Is, "err"},
    {"unwrap", 1, "{0}.value", Kind::Field, "value"},
    {"wrapping_add", 2, "({0} +% {1})", Kind::WrapAdd},
    {"wrapping_sub", 2, "({0} -% {1})", Kind::WrapSubtract},
    {"wrapping_mul", 2, "({0} *% {1})", Kind::WrapMultiply},
    {"rotate_left", 2, "rotl({0}, {1})", Kind::RotateLeft},
    {"rotate_right", 2, "rotr({0}, {1})", Kind::RotateRight},
    {"skip", 2, "{0}[{1}..]", Kind::Drop},
    {"subrange", 3, "{0}[{1}..{2}]", Kind::Slice},
    {"contains_key", 2, "({1} in {0})", Kind::Contains},
    {"index", 2, "{0}[{1}]", Kind::Idx},
    {"expect", 2, "{0}.value"},
    {"unwrap_or", 2, "(match {0} {{ some(found) => found, none => {1} }})"},
    {"min", 2, "(if {1} < {0} {{ {1} }} else {{ {0} }})"},
    {"max", 2, "(if {1} < {0} {{ {0} }} else {{ {1} }})"},
    {"abs", 1, "(if {0} < 0 {{ -{0} }} else {{ {0} }})"},
    {"abs_diff", 2, "(if {0} < {1} {{ {1} - {0} }} else {{ {0} - {1} }})"},
    {"first", 1, "{0}[0]"},
    {"drop_first", 1, "{0}[1..]"},
    {"drop_last", 1, "{0}[..len({0}) - 1]"},
    {"is_ascii_digit", 1, "('0' <= {0} <= '9')"},
    {"is_ascii_lowercase", 1, "('a' <= {0} <= 'z')"},
    {"is_ascii_uppercase", 1, "('A' <= {0} <= 'Z')"},
    {"set", 3, "{0}[{1}] = {2}"},
    {"clear", 1, "{0} = []"},
    {"extend_from_slice", 2, "for added in {1} {{ {0}.push(added); }}"},
});

// What stands before the `.` of a Method or a Field, with its parentheses.
std::string_view receiver_text(Term term) {
  const std::uint32_t dot = std::max(term.head().span().begin, term.span().begin);
  return trim(term.written().substr(0, dot - term.span().begin));
}

std::string operand_text(Term term) {
  const bool is_tight = term.is_atom() || view::is_projection(term.kind()) ||
                        is_one_of(term.kind(), Kind::Apply, Kind::Method);
  return is_tight ? std::string(term.written()) : fmt::format("({})", term.written());
}

// `Tree.Leaf`, whose constructor is the child 2 of a Field and of a Method alike.
std::optional<Node> qualified_constructor(Resolution& state, Term term) {
  const Term owner = term[1];
  if (owner.kind() != Kind::Variable || state.symbols.variable(owner.text()) != nullptr)
    return std::nullopt;
  if (!state.symbols.is_type(owner.text()) || !state.symbols.is_constructor(term[2].text())) {
    return std::nullopt;
  }
  slip(state, term, "a constructor is not qualified by its type",
       fmt::format("write `{}` alone", term[2].text()),
       Splice{term.span().begin, term[2].span().begin, ""});
  return list(Kind::Apply, expressions(state, term.children(2)), term);
}

Node meaning_of(const ForeignMethod& method, Nodes operands, Term at) {
  if (!method.kind) return reported(at);
  if (method.kind == Kind::Variable) return operands.front();
  if (method.kind == Kind::Is) operands.insert(operands.begin(), atom(Kind::Name, method.word, at));
  if (method.kind == Kind::Field) operands.push_back(atom(Kind::Name, method.word, at));
  if (method.kind == Kind::Equal)
    operands = {form(Kind::Len, operands, at), atom(Kind::Integer, "0", at)};
  return form(*method.kind, std::move(operands), at);
}

}  // namespace

std::optional<Node> constructor_name(Resolution& state, Term name) {
  const std::string_view text = name.text();
  if (state.symbols.is_constructor(text)) return atom(Kind::Name, text, name);
  if (state.symbols.value(text)) return std::nullopt;
  std::string_view ours;
  if (const std::size_t dot = text.find('.'); dot != std::string_view::npos) {
    if (state.symbols.is_type(text.substr(0, dot))) ours = text.substr(dot + 1);
  } else if (const auto* found = std::ranges::find(kForeignConstructors, text, &Renaming::first);
             found != kForeignConstructors.end()) {
    ours = found->second;
  }
  if (!state.symbols.is_constructor(ours)) return std::nullopt;
  slip(state, name, fmt::format("there is no constructor `{}`", text),
       fmt::format("write `{}`", ours), replacing(name, std::string(ours)));
  return atom(Kind::Name, ours, name);
}

std::optional<Node> foreign_method(Resolution& state, Term term) {
  if (auto constructor = qualified_constructor(state, term)) return constructor;
  const Term name = term[2];
  const Terms arguments = term.children(3);
  const auto* found = std::ranges::find(kForeignMethods, name.text(), &ForeignMethod::name);
  if (found == kForeignMethods.end() || found->count != arguments.size() + 1) return std::nullopt;
  if (state.symbols.value(name.text())) return std::nullopt;

  Nodes operands = expressions(state, arguments);
  operands.insert(operands.begin(), expression(state, term[1]));
  const bool is_unwrapped = is_one_of(found->name, "unwrap", "expect") &&
                            is_one_of(operands[0].kind(), Kind::Pop, Kind::Last);
  // Some of these would evaluate an operand twice, or not at all.
  const auto repeats = [&](const Node& operand) { return is_repeatable(state, operand); };
  if (!found->kind && !is_unwrapped && !std::ranges::all_of(operands, repeats)) {
    const std::string help =
        fmt::format("write `{}`", fmt::format(fmt::runtime(found->ours), "x", "y", "z"));
    slip(state, name, fmt::format("there is no function `{}`", name.text()), help, std::nullopt);
    return reported(term);
  }
  const ForeignMethod& method = is_unwrapped ? kForeignMethods.front() : *found;
  const auto argument = [&](std::size_t at) {
    return at < arguments.size() ? operand_text(arguments[at]) : "";
  };
  const std::string ours =
      fmt::format(fmt::runtime(method.ours), receiver_text(term), argument(0), argument(1));
  const bool is_dropped = method.kind == Kind::Variable;
  constexpr std::size_t kLongestAdvice = 60;
  std::string help = fmt::format("write `{}`", shorten(ours, kLongestAdvice));
  if (is_unwrapped) {
    help = "delete it: `pop` and `last` give the element itself, and need a length above 0";
  } else if (is_dropped) {
    help = "delete it; a loop is `for x in s`, or `for i, x in s` with the index";
  }
  slip(state, name, fmt::format("there is no function `{}`", name.text()), help,
       is_dropped ? Splice{term.head().span().begin, term.span().end, ""} : replacing(term, ours));
  return meaning_of(method, std::move(operands), term);
}

std::optional<Node> foreign_field(Resolution& state, Term term) {
  if (auto constructor = qualified_constructor(state, term)) return constructor;
  const view::Projection field(term);
  const std::string_view name = field.selector.text();
  if ((name != "Length" && name != "length" && name != "len") || state.symbols.is_field(name)) {
    return std::nullopt;
  }
  slip(state, field.selector, fmt::format("there is no field `{}`", name), "a length is `len(s)`",
       replacing(term, fmt::format("len({})", receiver_text(term))));
  return form(Kind::Len, {expression(state, field.subject)}, term);
}

}  // namespace b17::checker::resolving
