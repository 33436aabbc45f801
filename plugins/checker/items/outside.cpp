#include "items/outside.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "b17/views.hpp"

namespace b17::checker {
namespace {

constexpr IntegerFormat kByte{.bits = 8, .is_signed = false};
constexpr auto kStreams =
    std::to_array<std::string_view>({"std.io.Reader", "std.io.Writer", "std.io.Writer"});
constexpr std::string_view kMainHeading =
    "pub fn main(args: &[vec<u8>], input: &mut io.Reader, output: &mut io.Writer, errors: &mut "
    "io.Writer) -> u8";

bool varies_by_itself(Context& context, const Item& item) {
  if (item.kind != Kind::Spec) return false;
  if (item.is_extern && !item.is_function()) return true;
  return std::ranges::any_of(
      item.results, [&](const Variable* each) { return context.facts.holds_handle(each->type); });
}

bool is_stream(const Variable& parameter, std::string_view name) {
  return parameter.type.kind() == TypeKind::Data && parameter.type.data().name == name;
}

bool is_arguments(Context& context, Type type) {
  return type.is_sequence() &&
         type.element() == context.rules.make(TypeKind::Vec, {context.types.integer(kByte)});
}

// Any other `main` is an ordinary function, as it is in B17-1.
bool is_meant_as_main(Context& context, const Item& item) {
  return item.kind == Kind::Spec && item.short_name == "main" &&
         std::ranges::any_of(item.parameters, [&](const Variable* each) {
           return is_arguments(context, each->type) || is_stream(*each, kStreams[0]) ||
                  is_stream(*each, kStreams[1]);
         });
}

bool has_main_signature(Context& context, const Item& item) {
  if (!item.is_public || item.is_extern || item.is_generic() ||
      item.parameters.size() != kStreams.size() + 1)
    return false;
  if (item.results.size() != 1 || item.results.front()->type != context.types.integer(kByte))
    return false;
  for (std::size_t at = 0; at < kStreams.size(); ++at) {
    const Variable& stream = *item.parameters[at + 1];
    if (!is_stream(stream, kStreams.at(at)) || stream.holding != Holding::Lent) return false;
  }
  const Variable& arguments = *item.parameters.front();
  return is_arguments(context, arguments.type) && arguments.type.kind() == TypeKind::Slice &&
         arguments.holding != Holding::Lent;
}

// Whether a clause is what the host sees to: `io.at_start` of the three streams, in order.
bool is_given(const Module& module, const Item& main, Term clause) {
  const Item* callee = clause.kind() == Kind::Apply ? module.meaning(clause).item : nullptr;
  if (callee == nullptr || callee->name != "std.io.at_start") return false;
  const auto named = [&](Term argument) { return module.meaning(argument).variable; };
  const std::vector<const Variable*> streams(main.parameters.begin() + 1, main.parameters.end());
  return std::ranges::equal(view::Call(clause).arguments, streams, {}, named);
}

}  // namespace

void mark_varying(Context& context, const std::vector<Group>& groups) {
  for (const Group& group : groups) {
    bool varies = false;
    for (const Item* member : group.members) {
      varies = varies || varies_by_itself(context, *member);
      if (!member->def) continue;
      for (const Reference& call : references_in(context.module, member->def))
        varies = varies || call.target->varies;
    }
    for (Item* member : group.members) member->varies = varies && member->kind == Kind::Spec;
  }
}

void check_mains(Context& context, const std::vector<Item*>& functions) {
  for (Item* item : functions) {
    if (!is_meant_as_main(context, *item)) continue;
    if (std::ranges::any_of(item->parameters, is_invalid, &Variable::type)) continue;
    if (!has_main_signature(context, *item)) {
      context.reporter.error(view::Item(item->declaration).name, kWrongType,
                             "`main` is public, takes the arguments and the three standard "
                             "streams, and gives the exit code",
                             fmt::format("write `{}`, after `use std.io;`", kMainHeading));
      continue;
    }
    item->is_main = true;
    for (const Term clause : item->preconditions) {
      if (is_given(context.module, *item, clause)) continue;
      context.reporter.error(clause, kWrongType,
                             "nothing calls `main` but the host, which can't see to this",
                             "test it in the body, and return an exit code; `main` may require "
                             "only `io.at_start(input, output, errors)`");
    }
  }
}

void check_prints(Context& context) {
  if (context.module.main() == nullptr) return;
  for (const Item& item : context.module.items()) {
    if (!item.def || item.origin == Origin::Core) continue;
    walk(item.def, [&](Term term) {
      if (term.kind() != Kind::Print) return;
      context.reporter.error(term, kHidden,
                             "a program with a `main` has no `print`, which would write behind the "
                             "back of `io.written`",
                             "pass a `&mut io.Writer` here, and call `io.write`");
    });
  }
}

}  // namespace b17::checker
