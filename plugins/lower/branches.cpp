// Patterns, and the expressions that choose. One becomes a statement if a branch has an effect.
#include <algorithm>
#include <utility>

#include "b17/errors.hpp"
#include "code.hpp"
#include "nodes.hpp"

namespace b17::lower {

ir::Pattern Code::pattern(Term term, Type type) {
  using enum ir::Pattern::Form;
  ir::Pattern lowered{.origin = term, .form = Literal, .type = type};
  const Meaning& meaning = module_.meaning(term);
  if (is_one_of(term.kind(), Kind::Name, Kind::Wildcard)) {
    lowered.form = Anything;
    if (term.kind() == Kind::Name) lowered.whole = &frame_.declare(term);
  } else if (is_one_of(term.kind(), Kind::True, Kind::False)) {
    lowered.literal = term.kind() == Kind::True ? 1 : 0;
  } else if (term.kind() == Kind::Integer) {
    lowered.literal = Integer::parse(term.text()).value();
  } else if (term.kind() == Kind::Pattern && meaning.item != nullptr && meaning.item->is_constant) {
    if (!meaning.item->constant) throw Fault(node_id(term) + " has no value to be matched");
    lowered.literal = *meaning.item->constant;
  } else {
    lowered.form = Constructor;
    lowered.constructor = meaning.constructor;
    for (const Term part : view::Pattern(term).names) {
      const std::size_t field = lowered.parts.size();
      lowered.parts.push_back(
          pattern(part, type.kind() == TypeKind::Tuple
                            ? type.arguments()[field]
                            : module_.types().field_type(type, meaning.constructor, field)));
      lowered.fields.push_back(lowered.parts.back().whole);
    }
  }
  return lowered;
}

// Declares the variable that the branches of an expression set.
const Variable& Code::unset(Term term) {
  Variable& variable = frame_.temporary("value", term, frame_.type_of(term));
  variable.is_mutable = true;
  if (variable.type.kind() == TypeKind::Slice) variable.holding = Holding::Borrowed;
  ir::Expr anything = frame_.expr(term, frame_.plain(TypeKind::Bool), ir::Boolean{true});
  frame_.emit(term, ir::Obtain{{&variable}, std::move(anything)});
  return variable;
}

ir::Block Code::setting(const Variable& variable, Staged branch) {
  return frame_.capture([&] {
    const Term origin = branch.value.origin;
    frame_.splice(std::move(branch.before));
    if (variable.holding == Holding::Borrowed) {
      branch.value = wrapped(ir::Op::Borrow, variable.type, std::move(branch.value));
    }
    frame_.emit(origin, ir::Assign{frame_.read(variable, origin), std::move(branch.value)});
  });
}

ir::Expr Code::short_circuit(Term term, ir::ShortCircuit::Connective connective) {
  using enum ir::ShortCircuit::Connective;
  const view::Binary sides(term);
  ir::Expr left = value(sides.left);
  Staged right = staged(sides.right);
  if (right.before.statements.empty()) {
    return node(
        term, ir::ShortCircuit{connective, boxed(std::move(left)), boxed(std::move(right.value))});
  }
  Variable& answer = frame_.temporary("holds", term, left.type);
  answer.is_mutable = true;
  frame_.emit(term,
              ir::Let{&answer, connective == Implies ? negated(std::move(left)) : std::move(left)});
  ir::Expr so_far = frame_.read(answer, sides.left);
  frame_.emit(term, ir::If{connective == And ? std::move(so_far) : negated(std::move(so_far)),
                           setting(answer, std::move(right)),
                           {}});
  return frame_.read(answer, term);
}

ir::Expr Code::conditional(Term term) {
  const view::If parts(term);
  ir::Expr condition = value(parts.condition);
  Staged then = staged(parts.then);
  Staged otherwise = staged(parts.otherwise);
  if (then.before.statements.empty() && otherwise.before.statements.empty()) {
    return node(term, ir::Conditional{boxed(std::move(condition)), boxed(std::move(then.value)),
                                      boxed(std::move(otherwise.value))});
  }
  const Variable& result = unset(term);
  frame_.emit(term, ir::If{std::move(condition), setting(result, std::move(then)),
                           setting(result, std::move(otherwise))});
  return frame_.take(result, term);
}

ir::Expr Code::cases(Term term) {
  const view::Match parts(term);
  const bool takes = module_.meaning(term).takes;
  ir::Expr subject = value(parts.subject);
  std::vector<std::pair<ir::Pattern, Staged>> arms;
  for (const Term written : parts.arms) {
    const view::Case arm(written);
    ir::Pattern fits = pattern(arm.pattern, subject.type);
    arms.emplace_back(std::move(fits), staged(arm.body));
  }
  if (std::ranges::all_of(arms, [](auto& arm) { return arm.second.before.statements.empty(); })) {
    ir::Cases lowered{.subject = boxed(std::move(subject)), .takes = takes};
    for (auto& [fits, arm] : arms) {
      lowered.arms.push_back({std::move(fits), boxed(std::move(arm.value))});
    }
    return node(term, std::move(lowered));
  }
  const Variable& result = unset(term);
  ir::Match lowered{.subject = std::move(subject), .takes = takes};
  for (auto& [fits, arm] : arms) {
    lowered.arms.push_back({std::move(fits), setting(result, std::move(arm))});
  }
  frame_.emit(term, std::move(lowered));
  return frame_.take(result, term);
}

// `e?` is a match. One arm goes on with the value, and the other returns what it found.
ir::Expr Code::attempt(Term term) {
  ir::Match lowered{.subject = value(view::Unary(term).operand), .takes = true};
  const Type type = lowered.subject.type;
  const Variable& result = unset(term);
  for (std::uint32_t which = 0; which < type.data().constructors.size(); ++which) {
    ir::Match::Arm arm{.pattern = {.origin = term, .constructor = which, .type = type}};
    ir::Exprs fields;
    for (std::size_t i = 0; i < type.data().constructors[which].fields.size(); ++i) {
      const Type held = module_.types().field_type(type, which, i);
      const Variable& field = frame_.temporary("found", term, held);
      arm.pattern.fields.push_back(&field);
      arm.pattern.parts.push_back(
          {.origin = term, .form = ir::Pattern::Form::Anything, .type = held, .whole = &field});
      fields.push_back(frame_.take(field, term));
    }
    if (which == module_.meaning(term).constructor) {
      arm.body = setting(result, {.value = std::move(fields.front())});
    } else {
      const Type returns = frame_.function().results.front()->type;
      for (std::size_t i = 0; i < fields.size(); ++i) {
        const Type wanted = module_.types().field_type(returns, which, i);
        if (wanted != fields[i].type) {
          fields[i] = wrapped(ir::Op::Convert, wanted, std::move(fields[i]));
        }
      }
      ir::Operation failure{
          .op = ir::Op::Construct, .operands = std::move(fields), .constructor = which};
      arm.body = frame_.capture(
          [&] { leave(term, list_of(frame_.expr(term, returns, std::move(failure)))); });
    }
    lowered.arms.push_back(std::move(arm));
  }
  frame_.emit(term, std::move(lowered));
  return frame_.take(result, term);
}

}  // namespace b17::lower
