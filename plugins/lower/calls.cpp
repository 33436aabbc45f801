// Calls and returns, and the loans that go with them.
#include <algorithm>
#include <utility>

#include "code.hpp"
#include "nodes.hpp"

namespace b17::lower {
namespace {

using ir::Op;

bool is_borrowed(const Variable& parameter) {
  return parameter.holding == Holding::Borrowed || parameter.type.kind() == TypeKind::Slice;
}

// Turns a place into its loan.
void lend(ir::Expr& place, Term argument) {
  const Type type = place.type;
  place = wrapped(Op::Lend, type, std::move(place));
  place.origin = argument;
}

}  // namespace

// An item's group is checked as well as its identity, so a self-call can never lose its descent.
ir::Callee Code::callee(Term term) const {
  const Meaning& meaning = module_.meaning(term);
  const Item& caller = frame_.item();
  const bool recurs =
      meaning.item == &caller || std::ranges::count(caller.group, meaning.item) != 0;
  const bool is_excused = caller.effects.diverge && !frame_.is_ghost();
  ir::Callee lowered{.instance = {meaning.item}, .descends = recurs && !is_excused};
  if (meaning.type_arguments) {
    lowered.instance.type_arguments = frame_.type(meaning.type_arguments).arguments();
  }
  return lowered;
}

ir::Exprs Code::arguments(Term term) {
  const Terms written = view::Call(term).arguments;
  const ir::Variables& parameters = module_.meaning(term).item->parameters;
  if (frame_.is_ghost() || !has_feature(term.tree().subset(), Feature::Borrows)) {
    return values(written);
  }
  ir::Exprs lowered(written.size());
  Operands operands(frame_);
  for (std::size_t i = 0; i < written.size(); ++i) {
    if (parameters[i]->holding == Holding::Lent) {
      lowered[i] = place(written[i], operands);
      operands.pin(lowered[i]);
    } else {
      operands.add(lowered[i], [&] { return value(written[i]); });
      operands.skip();
    }
  }
  operands.finish();

  for (std::size_t i = 0; i < written.size(); ++i) {
    if (parameters[i]->holding == Holding::Lent) {
      lend(lowered[i], written[i]);
    } else if (is_borrowed(*parameters[i])) {
      Type type = lowered[i].type;
      if (parameters[i]->type.kind() == TypeKind::Slice) {
        type = module_.types().make(TypeKind::Slice, {type.element()});
      }
      lowered[i] = wrapped(Op::Borrow, type, std::move(lowered[i]));
    }
  }
  return lowered;
}

ir::Expr Code::application(Term term) {
  const Meaning& meaning = module_.meaning(term);
  const Item& applied = *meaning.item;
  if (applied.kind == Kind::Data) {
    return node(term, ir::Operation{.op = Op::Construct,
                                    .operands = values(view::Call(term).arguments),
                                    .constructor = meaning.constructor});
  }
  if (applied.constant && !applied.is_opaque) return node(term, ir::Number{*applied.constant});
  ir::Expr lowered = node(term, ir::Apply{callee(term), arguments(term)});
  return applied.is_constant ? owned_if_taken(std::move(lowered)) : std::move(lowered);
}

// Whether the IR has only a statement for it.
bool Code::is_effect(Term term) const {
  if (term.kind() != Kind::Apply) return is_one_of(term.kind(), Kind::Pop, Kind::Replace);
  const Item& applied = *module_.meaning(term).item;
  return applied.kind == Kind::Spec && (!applied.is_function() || applied.results.empty());
}

ir::Variables Code::temporaries_for(Term term) {
  const bool is_call = term.kind() == Kind::Apply;
  const std::size_t count = is_call ? module_.meaning(term).item->results.size() : 1;
  ir::Variables results;
  for (std::size_t i = 0; i < count; ++i) {
    const Type type = frame_.type_of(term);
    results.push_back(&frame_.temporary("value", term, count == 1 ? type : type.arguments()[i]));
  }
  return results;
}

ir::Expr Code::hoisted(Term term) {
  const ir::Variables results = temporaries_for(term);
  perform(term, term, results);
  ir::Exprs parts;
  for (const Variable* result : results) parts.push_back(frame_.take(*result, term));
  if (parts.size() == 1) return std::move(parts.front());
  return frame_.operation(term, frame_.type_of(term), Op::Construct, std::move(parts));
}

// Emits an effect, which declares `results` at `origin`.
void Code::perform(Term term, Term origin, ir::Variables results) {
  if (term.kind() == Kind::Apply) return call(term, std::move(results));
  if (term.kind() == Kind::Pop) return intrinsic(term, ir::Intrinsic::Pop, std::move(results));
  ir::Assign parts = write(term);
  frame_.emit(origin,
              ir::Replace{results.front(), term, std::move(parts.place), std::move(parts.value)});
}

// Goals name the call, whether or not its results are bound.
void Code::call(Term term, ir::Variables results) {
  ir::Call lowered{callee(term), arguments(term), std::move(results)};
  std::vector<ir::Assign> returns;
  for (const ir::Expr& argument : lowered.arguments) {
    const ir::Operation* loan = argument.as(Op::Lend);
    if (loan == nullptr) continue;
    const auto ghost = frame_.ghost_if(true);
    const Variable& result = frame_.temporary("lent", argument.origin, argument.type);
    lowered.results.push_back(&result);
    returns.push_back({named_again(loan->operands.front()), frame_.read(result, argument.origin)});
  }
  frame_.emit(term, std::move(lowered));

  const auto ghost = frame_.ghost_if(true);
  for (ir::Assign& assignment : returns) {
    const Term origin = assignment.value.origin;
    frame_.emit(origin, std::move(assignment));
  }
}

void Code::intrinsic(Term term, ir::Intrinsic which, ir::Variables results) {
  const Terms written = term.operands();
  ir::Exprs lowered(written.size());
  Operands operands(frame_);
  lowered.front() = place(written[0], operands);
  operands.pin(lowered.front());
  for (std::size_t i = 1; i < written.size(); ++i) {
    operands.add(lowered[i], [&] { return value(written[i]); });
  }
  operands.finish();
  lend(lowered.front(), written[0]);
  frame_.emit(term, ir::Call{{.intrinsic = which}, std::move(lowered), std::move(results)});
}

// A tuple serves for several results, and several values for a tuple.
ir::Exprs Code::returned(Term term) {
  ir::Exprs given = values(term.operands());
  const std::size_t count = frame_.item().results.size();
  if (given.size() == count) return given;
  if (count == 1) {
    const Type type = frame_.function().results.front()->type;
    return list_of(frame_.operation(term, type, Op::Construct, std::move(given)));
  }
  ir::Expr& tuple = given.front();
  if (tuple.as(Op::Construct) != nullptr) {
    return std::move(std::get<ir::Operation>(tuple.form).operands);
  }
  const Term origin = tuple.origin;
  ir::Pattern parts{.origin = origin, .type = tuple.type};
  ir::Exprs results;
  for (const Type type : tuple.type.arguments()) {
    const Variable& part = frame_.temporary("part", origin, type);
    parts.fields.push_back(&part);
    parts.parts.push_back(
        {.origin = origin, .form = ir::Pattern::Form::Anything, .type = type, .whole = &part});
    results.push_back(frame_.take(part, origin));
  }
  ir::Match unpacking{.subject = std::move(tuple), .takes = true, .unpacks = true};
  unpacking.arms.push_back({.pattern = std::move(parts)});
  frame_.emit(origin, std::move(unpacking));
  return results;
}

// Every exit but a panic goes through here, and gives back what was lent.
void Code::leave(Term origin, ir::Exprs results) {
  for (const ir::Loan& loan : frame_.function().loans) {
    const auto ghost = frame_.ghost_if(true);
    results.push_back(frame_.read(*loan.current, loan.current->declaration));
  }
  frame_.emit(origin, ir::Return{std::move(results)});
}

}  // namespace b17::lower
