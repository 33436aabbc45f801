#include "emit/documentation.hpp"

#include <fmt/format.h>

#include <optional>
#include <string_view>
#include <vector>

#include "b17/kit/spelling.hpp"
#include "b17/views.hpp"

namespace b17::backend_rust {
namespace {

std::string_view mark_of(std::optional<Doubt> doubt) {
  if (!doubt) return "";
  switch (*doubt) {
    case Doubt::RestsOnUnproved:
      return " **Not proved: it rests on something unproved.**";
    case Doubt::Refuted:
      return " **Not proved: refuted by a run.**";
    case Doubt::Unproved:
      break;
  }
  return " **Not proved.**";
}

void write_clauses(Lines& out, const Checks& checks, std::string_view title,
                   const std::vector<Term>& clauses) {
  if (clauses.empty()) return;
  out.add(fmt::format("///\n/// {}\n///", title));
  for (const Term clause : clauses) {
    out.add(
        fmt::format("/// - {}{}", code_span(show(clause)), mark_of(checks.doubt_about(clause))));
  }
}

}  // namespace

void write_contract(Lines& out, const Checks& checks, const Item& spec) {
  if (spec.declaration.tree().subset() == Subset::Two) {
    out.add(fmt::format("/// `{}`, from line {}.", spec.name, spec.declaration.position().line));
  } else {
    const view::Signature signature(spec.declaration);
    out.add(fmt::format("/// `{}` `{}` `{}`", print(signature.parameter_list),
                        print(signature.result), print(spec.declaration.find(Kind::Effects))));
  }
  write_clauses(out, checks,
                checks.rests_on_proofs()
                    ? "# Requires\n///\n/// The caller owes these. Without them, a result may be "
                      "wrong and no check may notice."
                    : "# Requires",
                spec.preconditions);
  write_clauses(out, checks, "# Ensures", spec.postconditions);
  if (spec.panic_condition) write_clauses(out, checks, "# Panics", {spec.panic_condition});
  if (spec.cost) {
    write_clauses(out, checks, "# Cost\n///\n/// It takes at most this many counted steps.",
                  {spec.cost});
  }
}

}  // namespace b17::backend_rust
