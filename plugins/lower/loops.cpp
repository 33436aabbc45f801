// Loops, and the comprehensions that become loops because their elements have effects.
#include <algorithm>
#include <utility>

#include "b17/kit/analysis.hpp"
#include "code.hpp"
#include "footprint.hpp"
#include "nodes.hpp"

namespace b17::lower {

using ir::Op;

// The condition of a `while`. From its first conjunct that has an effect, it goes to `opening`, the
// start of the body, where each conjunct that fails is a `break`.
ir::Loop Code::guarded(Term term, Term condition, ir::Block& opening) {
  ir::Loop loop;
  const auto test = [&](Staged conjunct) {
    const Term origin = conjunct.value.origin;
    frame_.splice(std::move(conjunct.before));
    ir::Block exit = frame_.capture([&] { frame_.emit(origin, ir::Break{}); });
    frame_.emit(origin, ir::If{negated(std::move(conjunct.value)), std::move(exit), {}});
    loop.has_break = true;
  };
  // What is left of a term for the loop's own condition.
  const auto split = [&](const auto& self, Term part) -> std::optional<ir::Expr> {
    if (part.kind() != Kind::And) {
      Staged conjunct = staged(part);
      if (!loop.has_break && conjunct.before.statements.empty()) return std::move(conjunct.value);
      test(std::move(conjunct));
      return std::nullopt;
    }
    std::optional<ir::Expr> left = self(self, view::Binary(part).left);
    std::optional<ir::Expr> right = self(self, view::Binary(part).right);
    if (!left || !right) return left;
    return node(part, ir::ShortCircuit{ir::ShortCircuit::Connective::And, boxed(std::move(*left)),
                                       boxed(std::move(*right))});
  };
  opening = frame_.capture([&] {
    std::optional<ir::Expr> rest = split(split, condition);
    loop.condition = rest ? std::move(*rest)
                          : frame_.expr(term, frame_.plain(TypeKind::Bool), ir::Boolean{true});
  });
  return loop;
}

void Code::while_loop(Term term) {
  const view::While parts(term);
  frame_.write_sets().enter_loop();
  ir::Block opening;
  ir::Loop loop = guarded(term, parts.condition, opening);
  const bool opens = loop.has_break;
  loop.body = std::move(opening);
  fill(term, loop);

  // An integer must be at least 0 whenever the IR's condition holds, which is then too often. As
  // the first part of a pair, it need be so only in a pass that comes round again.
  if (opens && parts.measure && loop.measure.type.is_integer()) {
    const auto ghost = frame_.ghost_if(true);
    const Type integer = frame_.plain(TypeKind::Int);
    loop.measure = frame_.operation(
        parts.measure, module_.types().make(TypeKind::Tuple, {integer, integer}), Op::Construct,
        list_of(std::move(loop.measure), frame_.expr(parts.measure, integer, ir::Number{0})));
  }
  loop.writes = frame_.write_sets().leave_loop();
  close(term, std::move(loop));
}

// Adds what the author wrote: the invariants, the measure and the body.
void Code::fill(Term term, ir::Loop& loop) {
  const Loop parts(term);
  loop.invariants = claims(parts.invariants);
  if (parts.measure) loop.measure = measure(parts.measure);
  const bool is_excused = frame_.item().effects.diverge && !frame_.is_ghost();
  loop.needs_measure = !is_excused && (parts.measure || !loop.range);

  const Override<bool*> inside(has_break_, &loop.has_break);
  loop.body = frame_.capture([&] {
    frame_.splice(std::move(loop.body));
    frame_.charge_pass(term);
    frame_.splice(block(parts.body));
  });
}

// Adds what goes without saying, and emits the loop.
void Code::close(Term term, ir::Loop loop) {
  if (!loop.measure.origin) {
    const auto ghost = frame_.ghost_if(true);
    loop.measure = frame_.expr(term, frame_.plain(TypeKind::Int), ir::Number{0});
  }
  for (const ir::Loan& loan : frame_.function().loans) {
    if (loan.current->type.kind() == TypeKind::Slice &&
        std::ranges::count(loop.writes, loan.current) != 0) {
      loop.invariants.insert(loop.invariants.begin(), keeps_length(loan));
    }
  }
  frame_.emit(term, std::move(loop));
}

const Variable& Code::index_of(Term term, Term name, Type type) {
  return name && name.kind() == Kind::Name ? frame_.declare(name)
                                           : frame_.temporary("index", term, type);
}

ir::Loop Code::over(Term term, ir::Range range) {
  const Type type = range.index->type;
  range.first = &frame_.temporary("first", range.from.origin, type);
  range.end = &frame_.temporary("end", range.to.origin,
                                range.is_closed ? frame_.plain(TypeKind::Int) : type);
  const Term origin = is_loop(term.kind()) ? Loop(term).source : term[1];
  ir::Expr condition = frame_.operation(origin, frame_.plain(TypeKind::Bool), Op::Less,
                                        list_of(frame_.read(*range.index, range.index->declaration),
                                                frame_.read(*range.end, range.to.origin)));
  return {.condition = std::move(condition), .range = std::move(range), .needs_measure = false};
}

void Code::for_loop(Term term) {
  const view::For parts(term);
  const view::Range written(parts.source);
  ir::Exprs bounds = values({written.from, written.to});
  const Type type = frame_.is_ghost() ? frame_.plain(TypeKind::Int) : bounds.front().type;

  frame_.write_sets().enter_loop();
  ir::Loop loop = over(term, {.index = &index_of(term, parts.index, type),
                              .from = std::move(bounds.front()),
                              .to = std::move(bounds.back()),
                              .is_closed = written.is_closed});
  fill(term, loop);
  loop.writes = frame_.write_sets().leave_loop();
  close(term, std::move(loop));
}

void Code::for_each_loop(Term term) {
  const view::For parts(term);
  ir::Expr source = value(parts.source);
  const auto* read = source.as<ir::Read>();
  const bool moves = read != nullptr && read->moves;
  const Variable* sequence = read != nullptr ? read->variable : &spill(frame_, std::move(source));

  frame_.write_sets().enter_loop();
  const Variable& index =
      index_of(term, parts.index, frame_.plain(frame_.is_ghost() ? TypeKind::Int : TypeKind::I64));
  const auto length = [&] {
    return wrapped(Op::Length, index.type, frame_.read(*sequence, parts.source));
  };
  ir::Loop loop = over(
      term,
      {.index = &index,
       .from = frame_.expr(parts.source, index.type, ir::Number{0}),
       .to = length(),
       .element = parts.element.kind() == Kind::Name ? &frame_.declare(parts.element) : nullptr,
       .takes = module_.meaning(term).takes && sequence->holding == Holding::Owned});
  fill(term, loop);
  loop.writes = frame_.write_sets().leave_loop();

  // A write on the way out is seen by no later pass. Any other must not change what is gone
  // through.
  const bool is_written = std::ranges::count(loop.writes, sequence) != 0;
  if (is_written && (moves || carries_write(loop.body, *sequence))) {
    sequence = &spill(frame_, frame_.expr(parts.source, sequence->type, ir::Read{sequence, moves}));
  } else {
    std::erase(loop.writes, sequence);
  }
  if (loop.range) {
    loop.range->sequence = sequence;
    loop.range->to = length();
  }
  close(term, std::move(loop));
}

ir::Expr Code::comprehension(Term term) {
  const bool from_zero = term.kind() == Kind::SeqBuild;
  const Term binder = from_zero ? view::SeqBuild(term).binder : view::SeqOver(term).binder;
  const Term body = from_zero ? view::SeqBuild(term).body : view::SeqOver(term).body;
  std::vector<Term> written{term[1]};
  if (!from_zero) written = {view::Range(term[1]).from, view::Range(term[1]).to};
  const bool is_closed = !from_zero && view::Range(term[1]).is_closed;
  ir::Exprs bounds = values(written);

  frame_.write_sets().enter_loop();
  const Variable& index = index_of(term, binder, bounds.back().type);
  Staged element = staged(body);
  if (element.before.statements.empty()) {
    frame_.write_sets().leave_loop();
    return node(term,
                ir::BuildSequence{.count = boxed(std::move(bounds.back())),
                                  .index = &index,
                                  .element = boxed(std::move(element.value)),
                                  .first = from_zero ? nullptr : boxed(std::move(bounds.front())),
                                  .is_closed = is_closed});
  }
  return filling_loop(
      term,
      {.index = &index,
       .from = from_zero ? frame_.expr(term[1], index.type, ir::Number{0}) : std::move(bounds[0]),
       .to = std::move(bounds.back()),
       .is_closed = is_closed},
      std::move(element));
}

// The loop has been entered, and `element` lowered inside it.
ir::Expr Code::filling_loop(Term term, ir::Range range, Staged element) {
  ir::Variables writes = frame_.write_sets().leave_loop();
  const Type truth = frame_.plain(TypeKind::Bool);
  const Type integer = frame_.plain(TypeKind::Int);
  const Variable& from = spill(frame_, std::move(range.from));
  const Variable& to = spill(frame_, std::move(range.to));
  const auto read = [&](const Variable& each) { return frame_.read(each, each.declaration); };
  Variable& vector = frame_.temporary("built", term, frame_.type_of(term));
  vector.is_mutable = true;
  frame_.emit(term, ir::Let{&vector, frame_.operation(term, vector.type, Op::Sequence, {})});

  // `reserve` makes the check that the length is not negative. Only its sign is worked out, since
  // the length itself may not fit the type of the bounds.
  const auto is_below = [&](ir::Expr end) {
    return frame_.operation(term[1], truth, Op::Less, list_of(std::move(end), read(from)));
  };
  ir::Expr backwards = is_below(read(to));
  if (range.is_closed) {
    ir::Expr end = frame_.operation(
        term[1], to.type, Op::Add, list_of(read(to), frame_.expr(term[1], to.type, ir::Number{1})));
    backwards =
        frame_.expr(term[1], truth,
                    ir::ShortCircuit{ir::ShortCircuit::Connective::And, boxed(std::move(backwards)),
                                     boxed(is_below(std::move(end)))});
  }
  ir::Block failure = frame_.capture([&] {
    frame_.emit(term,
                ir::Call{{.intrinsic = ir::Intrinsic::Reserve},
                         list_of(wrapped(Op::Lend, vector.type, read(vector)),
                                 frame_.expr(term[1], frame_.plain(TypeKind::I64), ir::Number{-1})),
                         {}});
  });
  frame_.emit(term, ir::If{std::move(backwards), std::move(failure), {}});

  const Variable& index = *range.index;
  range.from = read(from);
  range.to = read(to);
  ir::Loop loop = over(term, std::move(range));
  loop.body = frame_.capture([&] {
    frame_.charge_pass(term);
    frame_.splice(std::move(element.before));
    frame_.emit(term, ir::Push{read(vector), std::move(element.value)});
  });
  writes.push_back(&vector);
  loop.writes = std::move(writes);
  {
    const auto ghost = frame_.ghost_if(true);
    ir::Expr passes = frame_.operation(
        term, integer, Op::Subtract,
        list_of(frame_.expr(index.declaration, integer, ir::Read{&index}), read(from)));
    loop.invariants.push_back(
        frame_.operation(term, truth, Op::Equal,
                         list_of(wrapped(Op::Length, integer, read(vector)), std::move(passes))));
  }
  close(term, std::move(loop));
  return frame_.take(vector, term);
}

}  // namespace b17::lower
