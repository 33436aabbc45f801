#include "program/parts.hpp"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/views.hpp"
#include "program/patterns.hpp"

namespace b17::goals {
namespace {

using Connective = ir::ShortCircuit::Connective;

constexpr std::size_t kMaxParts = 48;
constexpr std::size_t kMaxUnfoldings = 4;
constexpr std::size_t kLongestGuardShown = 80;

class ClauseSplitter {
 public:
  explicit ClauseSplitter(const Path& path) : path_(path), translator_(path.translator()) {}

  std::vector<GoalPart> run(std::span<const ir::Expr> clauses, Scope scope,
                            const Arguments& arguments, const std::optional<Scope>& outer) && {
    scope.observer = nullptr;
    if (outer) scopes_.push_back(&*outer);
    scopes_.push_back(&scope);
    const Item& reader = *translator_.functions().own().instance.item;
    for (const ir::Expr& clause : clauses) split(clause, scope, arguments.read_in(reader));
    if (parts_.size() == 1 && parts_.front().through.empty()) parts_.clear();
    return std::move(parts_);
  }

 private:
  // What is written around a part, so that each name in it is seen to be bound.
  using Frame = std::function<build::Node(build::Node)>;

  static build::Node ellipsis() { return build::Node::atom(Kind::Integer, "..."); }

  // A condition is shown only under a binder, whose range it is.
  Frame guard(const build::Node& condition) const {
    if (frames_.empty()) return {};
    const bool is_long = path_.show(condition).size() > kLongestGuardShown;
    return [shown = is_long ? ellipsis() : condition](build::Node part) {
      return build::binary(Kind::Implies, shown, std::move(part));
    };
  }

  Frame one_arm(const build::Node& subject, const build::Node& pattern) const {
    const bool is_infix =
        path_.function().instance.item->declaration.tree().spelling() == Spelling::Infix;
    const build::Node others =
        is_infix ? build::form(Kind::Case, {build::Node::atom(Kind::Wildcard, "_"), ellipsis()})
                 : ellipsis();
    return [=](build::Node part) {
      return build::form(Kind::Match,
                         {subject, build::form(Kind::Case, {pattern, std::move(part)}), others});
    };
  }

  std::string framed(build::Node text) const {
    for (const Frame& frame : std::views::reverse(frames_)) text = frame(text);
    return path_.show(text);
  }

  void split(const ir::Expr& expr, Scope& scope, const Arguments& arguments) {
    const auto under = [&](Formula test, const Frame& frame, const ir::Expr& part) {
      const Scope::Within reached(scope, test);
      if (frame) frames_.push_back(frame);
      split(part, scope, arguments);
      if (frame) frames_.pop_back();
    };
    if (parts_.size() >= kMaxParts) return add(expr, scope, arguments);
    if (!splits(expr)) {
      const auto* literal = expr.as<ir::Boolean>();
      if (literal == nullptr || !literal->value) add(expr, scope, arguments);
    } else if (const auto* logic = expr.as<ir::ShortCircuit>()) {
      if (logic->connective == Connective::Implies) {
        return under(translator_.value(*logic->left, scope), guard(arguments.text(*logic->left)),
                     *logic->right);
      }
      split(*logic->left, scope, arguments);
      split(*logic->right, scope, arguments);
    } else if (const auto* quantifier = expr.as<ir::Quantifier>()) {
      const Scope::Within bound(scope, translator_.bind(quantifier->binders, scope));
      const build::Node bindings = arguments.text(view::Quantifier(expr.origin).bindings);
      under(
          translator_.guard(quantifier->binders, scope),
          [=](build::Node part) { return build::binary(Kind::Forall, bindings, std::move(part)); },
          *quantifier->body);
    } else if (const auto* choice = expr.as<ir::Conditional>()) {
      const Formula test = translator_.value(*choice->condition, scope);
      const build::Node condition = arguments.text(*choice->condition);
      under(test, guard(condition), *choice->then);
      under(!test, guard(build::unary(Kind::Not, condition)), *choice->otherwise);
    } else if (const auto* cases = expr.as<ir::Cases>()) {
      Matcher matcher(translator_.value(*cases->subject, scope));
      for (const ir::Cases::Arm& arm : cases->arms) {
        under(matcher.next(arm.pattern, scope),
              one_arm(arguments.text(*cases->subject), arguments.text(arm.pattern.origin)),
              *arm.value);
      }
    } else {
      unfold(expr, scope, arguments);
    }
  }

  // A quantifier or an implication with only one part says more when it is shown whole.
  bool splits(const ir::Expr& expr) const {
    if (const auto* logic = expr.as<ir::ShortCircuit>()) {
      return logic->connective == Connective::And ||
             (logic->connective == Connective::Implies && splits(*logic->right));
    }
    if (const auto* quantifier = expr.as<ir::Quantifier>()) {
      return quantifier->universal && splits(*quantifier->body);
    }
    return expr.as<ir::Conditional>() != nullptr || expr.as<ir::Cases>() != nullptr ||
           unfolds(expr);
  }

  bool unfolds(const ir::Expr& expr) const {
    const auto* apply = expr.as<ir::Apply>();
    if (apply == nullptr || through_.size() >= kMaxUnfoldings) return false;
    const Item& function = *apply->callee.instance.item;
    return function.kind == Kind::GhostFn && !function.is_opaque && !function.is_extern &&
           (function.origin != Origin::Core || function.is_std()) &&
           std::ranges::count(through_, name_of(function)) == 0;
  }

  std::string_view name_of(const Item& function) const {
    const Tree& own = path_.function().instance.item->declaration.tree();
    return &function.declaration.tree() == &own ? function.short_name : function.written_name;
  }

  void unfold(const ir::Expr& expr, Scope& scope, const Arguments& arguments) {
    const ir::Apply& apply = *expr.as<ir::Apply>();
    const ir::Function& function = translator_.functions().of(apply.callee);
    Scope inside(function, translator_.values(apply.arguments, scope), scope);
    through_.emplace_back(name_of(*function.instance.item));
    scopes_.push_back(&inside);
    split(function.definition.value(), inside, Arguments(arguments, expr.origin));
    scopes_.pop_back();
    through_.pop_back();
  }

  void add(const ir::Expr& expr, Scope& scope, const Arguments& arguments) {
    Formula claim = translator_.value(expr, scope);
    for (const Scope* around : std::views::reverse(scopes_)) claim = around->close(claim);
    parts_.push_back(
        {framed(arguments.text(expr)), through_,
         translator_.triggers().claimed(implies(translator_.theory().all_of(earlier_), claim))});
    earlier_.push_back(claim);
  }

  const Path& path_;
  Translator& translator_;
  std::vector<const Scope*> scopes_;  // outermost first
  std::vector<Frame> frames_;         // likewise
  std::vector<std::string> through_;
  Formulas earlier_;
  std::vector<GoalPart> parts_;
};

}  // namespace

Splitter split_clauses(Path& path, std::span<const ir::Expr> clauses, const Scope& inner,
                       const Arguments& arguments, const Scope* outer) {
  if (!path.explains()) return {};
  return [&path, clauses, inner, arguments,
          around = outer != nullptr ? std::optional(*outer) : std::nullopt] {
    return ClauseSplitter(path).run(clauses, inner, arguments, around);
  };
}

}  // namespace b17::goals
