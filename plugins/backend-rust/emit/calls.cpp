#include "emit/calls.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "b17/errors.hpp"
#include "b17/kit/spelling.hpp"

namespace b17::backend_rust {
namespace {

// The place down to its first index.
const ir::Expr* fields_of(const ir::Expr* place) {
  const ir::Operation* step = as_step(*place);
  if (step == nullptr) return place;
  const ir::Expr* outer = fields_of(&step->operands.front());
  return step->op == ir::Op::Project && outer == &step->operands.front() ? place : outer;
}

// Whether Rust can tell that a borrow of these fields leaves the rest of the variable alone.
bool is_direct(const Layout& layout, const ir::Expr& fields) {
  const ir::Operation* step = as_step(fields);
  if (step == nullptr) return true;
  const ir::Expr& whole = step->operands.front();
  if (whole.type.kind() == TypeKind::Data) {
    const DataType& data = whole.type.data();
    if (!layout.of(data).is_struct) return false;
    if (layout.is_boxed(data, data.constructors.front().fields[step->field])) return false;
  }
  return is_direct(layout, whole);
}

}  // namespace

void name_temporary(Lines& out, const Context& context, const ir::Expr& part) {
  const Expressions expressions(context);
  const ir::Expr& whole = whole_of(part);
  if (whole.as<ir::Read>() != nullptr || expressions.is_in_place(whole) || &whole == &part) return;
  const std::string name = context.locals.fresh("whole");
  out.add(fmt::format("let {} = {};", name, expressions.write(whole, Typed::No)));
  context.locals.set_name(whole, name);
}

CallWriter::CallWriter(Lines& out, const Context& context, const ir::Call& call)
    : out_(out), context_(context), expressions_(context), place_(context), call_(call) {
  for (const ir::Expr& argument : call.arguments) {
    if (const ir::Operation* loan = argument.as(ir::Op::Lend))
      lent_.push_back(&loan->operands.front());
  }
}

std::string CallWriter::start(Term origin) {
  name_arguments();
  take_out_rivals();
  if (call_.callee.intrinsic != ir::Intrinsic::None) return intrinsic(origin);
  std::vector<std::string> arguments;
  for (const ir::Expr& each : call_.arguments) {
    if (each.ghost) continue;
    arguments.push_back(
        expressions_.argument(each, Typed{!call_.callee.instance.item->is_generic()}));
  }
  return fmt::format("{}({})", expressions_.callee(origin, call_.callee), commas(arguments));
}

// An argument that reads what is lent goes first. So do the others, which keeps their order.
void CallWriter::name_arguments() {
  const auto is_plain = [](const ir::Expr& each) {
    return !each.ghost && each.as(ir::Op::Lend) == nullptr;
  };
  const auto reads_a_loan = [&](const ir::Expr& each) {
    return is_plain(each) && std::ranges::any_of(lent_, [&](const ir::Expr* place) {
             return place_.is_read_by(*place, each);
           });
  };
  if (std::ranges::none_of(call_.arguments, reads_a_loan)) return;
  for (const ir::Expr& each : call_.arguments) {
    if (!is_plain(each) || each.as<ir::Number>() != nullptr) continue;
    const ir::Operation* borrow = each.as(ir::Op::Borrow);
    if (borrow != nullptr) name_temporary(out_, context_, borrow->operands.front());
    const std::string name = context_.locals.fresh("argument");
    out_.add(fmt::format("let {} = {};", name, expressions_.argument(each, Typed::No)));
    context_.locals.set_name(each, name);
  }
}

// Two fields that Rust can't lend together are moved out for the call, and put back after it.
void CallWriter::take_out_rivals() {
  std::vector<const ir::Expr*> rivals;
  for (const ir::Expr* place : lent_) {
    const auto is_rival = [&](const ir::Expr* other) {
      return other != place && &ir::root_of(*other) == &ir::root_of(*place);
    };
    const ir::Expr& fields = *fields_of(place);
    if (!is_direct(context_.layout, fields) && std::ranges::any_of(lent_, is_rival)) {
      rivals.push_back(&fields);
    }
  }
  if (rivals.empty()) return;
  // The checks are made first, in the order of the arguments.
  for (const ir::Expr* place : lent_)
    out_.add(fmt::format("let _ = &{};", place_.path(*place).text));
  for (const ir::Expr* fields : rivals) {
    const std::string name = context_.locals.fresh("lent");
    out_.add(fmt::format("let mut {} = {};", name,
                         expressions_.vacate(place_.reference(*fields), fields->type)));
    context_.locals.set_name(*fields, name);
  }
  taken_out_ = rivals;
}

void CallWriter::finish() {
  for (const ir::Expr* fields : taken_out_) {
    const std::string name = place_.path(*fields).text;
    context_.locals.forget(*fields);
    out_.add(fmt::format("{} = {};", place_.path(*fields).text, name));
  }
}

std::string CallWriter::intrinsic(Term origin) const {
  const ir::Expr& vector = *lent_.front();
  const ir::Exprs& operands = call_.arguments;
  const bool is_checked = context_.checks.keeps(origin, Family::Bounds);
  const std::string whole = place_.path(vector).receiver();
  switch (call_.callee.intrinsic) {
    using enum ir::Intrinsic;
    case Pop:
      if (!is_checked) return whole + ".pop().unwrap()";
      return fmt::format("rt::pop({}, {})", place_.reference(vector), site(origin));
    case Swap:
      if (!is_checked) {
        return fmt::format("{}.swap({}, {})", whole, expressions_.position(operands[1]),
                           expressions_.position(operands[2]));
      }
      return fmt::format("{}.exchange({}, {}, {}, {})", whole, expressions_.index(operands[1]),
                         expressions_.index(operands[2]), rust_string(show(origin[1])),
                         site(origin));
    case Reserve:
      return fmt::format("rt::reserve({}, {}, {})", place_.reference(vector),
                         expressions_.index(operands[1]), site(origin));
    case None:
    case Reveal:
      break;
  }
  throw Fault(fmt::format("the Rust backend can't write {}", node_id(origin)));
}

}  // namespace b17::backend_rust
