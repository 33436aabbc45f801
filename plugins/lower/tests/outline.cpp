#include "outline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <vector>

#include "b17/support/overloaded.hpp"
#include "b17/support/text.hpp"

namespace b17::lower {
namespace {

std::string_view word_for(ir::Op op) {
  using enum ir::Op;
  static const std::map<ir::Op, std::string_view> words = {
      {Add, "add"},     {Subtract, "sub"}, {Equal, "eq"},        {Less, "lt"},
      {Not, "not"},     {Borrow, "&"},     {Lend, "&mut"},       {Sequence, "seq"},
      {Length, "len"},  {Element, "at"},   {Take, "take"},       {Drop, "drop"},
      {Slice, "slice"}, {Project, "part"}, {Construct, "build"}, {Convert, "convert"},
      {Text, "text"},   {Clone, "clone"},  {Rank, "rank"},       {BitXor, "xor"}};
  return words.contains(op) ? words.at(op) : "op";
}

class Outline {
 public:
  explicit Outline(const ir::Function& function) : function_(function) {}

  std::string of(const ir::Block& block) {
    std::vector<std::string> lines;
    for (const ir::Stmt& statement : block.statements) {
      const std::string text =
          std::visit([&](const auto& form) { return of(form); }, statement.form);
      lines.push_back(statement.ghost ? "[" + text + "]" : text);
    }
    return "{" + join(lines, "; ") + "}";
  }

  template <typename Part>
  std::string of(const std::vector<Part>& parts) {
    std::vector<std::string> texts;
    texts.reserve(parts.size());
    for (const Part& part : parts) texts.push_back(of(part));
    return join(texts, ", ");
  }

 private:
  // Arguments are evaluated in no fixed order, so each part is written by this in turn.
  template <typename... Parts>
  std::string text(const Parts&... parts) {
    std::string whole;
    ((whole += of(parts)), ...);
    return whole;
  }

  static std::string of(const char* words) { return words; }
  static std::string of(std::string_view words) { return std::string(words); }
  std::string of(const Variable* variable) {
    if (variable->slot < function_.instance.item->variables.size()) return of(variable->name);
    if (variable->role == Variable::Role::Parameter) return text(variable->name, "@entry");
    if (variable->role == Variable::Role::Result) return text(variable->name, "@exit");
    if (std::ranges::count(seen_, variable) == 0) seen_.push_back(variable);
    return fmt::format("t{}", std::ranges::find(seen_, variable) - seen_.begin());
  }
  std::string of(const ir::Pattern& pattern) {
    if (pattern.form == ir::Pattern::Form::Literal) return pattern.literal.str();
    if (pattern.form == ir::Pattern::Form::Anything) return pattern.whole ? of(pattern.whole) : "_";
    return fmt::format("#{}({})", pattern.constructor, of(pattern.parts));
  }
  std::string of(const ir::Expr& expr) {
    return std::visit(
        Overloaded{[&](const ir::Number& form) { return form.value.str(); },
                   [&](const ir::Boolean& form) { return of(form.value ? "true" : "false"); },
                   [&](const ir::Read& form) { return of(form.variable); },
                   [&](const ir::Operation& form) {
                     return text(word_for(form.op), form.check ? "!(" : "(", form.operands, ")");
                   },
                   [&](const ir::ShortCircuit& form) {
                     return text("logic(", *form.left, ", ", *form.right, ")");
                   },
                   [&](const ir::Conditional& form) {
                     return text("if(", *form.condition, ", ", *form.then, ", ", *form.otherwise,
                                 ")");
                   },
                   [&](const ir::Apply& form) {
                     return text(form.callee.instance.item->name, "(", form.arguments, ")");
                   },
                   [&](const auto&) { return of("other"); }},
        expr.form);
  }

  std::string of(const ir::Let& form) { return text("let ", form.variable, " = ", form.value); }
  std::string of(const ir::Assign& form) { return text(form.place, " = ", form.value); }
  std::string of(const ir::Replace& form) {
    return text("let ", form.previous, " = replace(", form.place, ", ", form.value, ")");
  }
  std::string of(const ir::Push& form) { return text("push(", form.place, ", ", form.value, ")"); }
  std::string of(const ir::Call& form) {
    const Item* item = form.callee.instance.item;
    return text(form.results, form.results.empty() ? "" : " <- ",
                item != nullptr ? item->name : std::string_view("intrinsic"), "(", form.arguments,
                ")");
  }
  static std::string of(const ir::CallForAll& /*form*/) { return "forall"; }
  std::string of(const ir::If& form) {
    const std::string first = text("if ", form.condition, " ", form.then);
    return form.otherwise.statements.empty() ? first : first + text(" else ", form.otherwise);
  }
  std::string of(const ir::Match::Arm& arm) { return text(arm.pattern, " ", arm.body); }
  std::string of(const ir::Match& form) { return text("match ", form.subject, " ", form.arms); }
  std::string of(const ir::Loop& form) {
    const std::string head =
        form.range ? text("for ", form.range->index, " in ", form.range->from, "..", form.range->to)
                   : text("while ", form.condition);
    return head + text(" writes(", form.writes, ") keeps(", form.invariants, ") ", form.body);
  }
  static std::string of(const ir::Break& /*form*/) { return "break"; }
  static std::string of(const ir::Continue& /*form*/) { return "continue"; }
  std::string of(const ir::Return& form) { return text("return(", form.values, ")"); }
  static std::string of(const ir::Panic& /*form*/) { return "panic"; }
  std::string of(const ir::Print& form) { return text("print(", form.value, ")"); }
  std::string of(const ir::Assert& form) { return text("assert ", form.claim); }
  std::string of(const ir::Obtain& form) { return text("declare ", form.witnesses); }

  const ir::Function& function_;
  ir::Variables seen_;
};

}  // namespace

std::string outline(const ir::Function& function, const ir::Block& block) {
  return Outline(function).of(block);
}

std::string outline(const ir::Function& function, const ir::Exprs& exprs) {
  return Outline(function).of(exprs);
}

}  // namespace b17::lower
