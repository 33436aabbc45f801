// Parts of values, as they are read and as they are written.
#include <utility>

#include "b17/errors.hpp"
#include "code.hpp"
#include "nodes.hpp"

namespace b17::lower {
namespace {

using ir::Op;

// The term without what adds nothing to a place: `&mut`, and `[..]`.
Term bare(Term term) {
  if (term.kind() == Kind::Lend) return bare(view::Unary(term).operand);
  if (term.kind() != Kind::Slice) return term;
  const view::Slice slice(term);
  return slice.from || slice.to ? term : bare(slice.subject);
}

}  // namespace

// The operation of one step, with no operands yet. Those after its subject are added to
// `selectors`.
ir::Operation Code::step(Term term, std::vector<Term>& selectors) const {
  if (is_one_of(term.kind(), Kind::Get, Kind::Field)) {
    const Meaning& meaning = module_.meaning(term);
    ir::Operation part{
        .op = Op::Project, .constructor = meaning.constructor, .field = meaning.field};
    if (term.kind() == Kind::Field && meaning.item->data.constructors.size() > 1) {
      part.check = Family::Field;
    }
    return part;
  }
  if (term.kind() != Kind::Slice) {
    selectors.push_back(term[2]);
    return {.op = Op::Element, .check = Family::Bounds};
  }
  // The laws of sequences know prefixes and suffixes best.
  const view::Slice slice(term);
  const bool is_prefix =
      slice.to && (!slice.from || (slice.from.kind() == Kind::Integer && slice.from.text() == "0"));
  if (!is_prefix) selectors.push_back(slice.from);
  if (slice.to) selectors.push_back(slice.to);
  const Op suffix_or_middle = slice.to ? Op::Slice : Op::Drop;
  return {.op = is_prefix ? Op::Take : suffix_or_middle, .check = Family::Bounds};
}

ir::Expr Code::selection(Term term) {
  if (bare(term) != term) return value(bare(term));
  std::vector<Term> operands{term[1]};
  ir::Operation operation = step(term, operands);
  operation.operands = values(operands);
  return node(term, std::move(operation));
}

// Only its indexes are operands. Its own checks wait for the write.
ir::Expr Code::place(Term term, Operands& operands) {
  if (term.kind() != Kind::SetIdx) term = bare(term);
  if (term.kind() == Kind::Variable) return node(term, ir::Read{&frame_.variable(term)});

  std::vector<Term> selectors;
  ir::Operation operation = step(term, selectors);
  operation.operands.resize(1 + selectors.size());
  operation.operands.front() = place(term[1], operands);
  for (std::size_t i = 0; i < selectors.size(); ++i) {
    operands.add(operation.operands[i + 1], [&] { return value(selectors[i]); });
  }
  const Type type = term.kind() == Kind::SetIdx ? operation.operands.front().type.element()
                                                : frame_.type_of(term);
  return frame_.expr(term, type, std::move(operation));
}

// The place and the value of any form that stores one. A `set-idx` is its own last step.
ir::Assign Code::write(Term term) {
  const view::Write parts(term);
  Operands operands(frame_);
  ir::Assign lowered{.place = place(parts.index ? term : parts.place, operands)};
  operands.add(lowered.value, [&] { return value(parts.value); });
  operands.finish();
  return lowered;
}

// A pinned place, in ghost code. Its checks have been made already.
ir::Expr Code::named_again(const ir::Expr& target) {
  ir::Expr again{.origin = target.origin, .type = target.type, .ghost = true};
  if (const auto* read = target.as<ir::Read>()) {
    again.form = ir::Read{read->variable};
  } else if (const auto* number = target.as<ir::Number>()) {
    again.form = *number;
  } else if (const ir::Operation* part = as_step(target)) {
    ir::Operation copy{.op = part->op, .constructor = part->constructor, .field = part->field};
    for (const ir::Expr& operand : part->operands) copy.operands.push_back(named_again(operand));
    again.form = std::move(copy);
  } else {
    throw Fault(node_id(target.origin) + " is not pinned");
  }
  return again;
}

}  // namespace b17::lower
