#include "machine/faults.hpp"

#include <fmt/format.h>

#include <string>

#include "b17/kit/spelling.hpp"
#include "constructs/operators.hpp"
#include "values/describe.hpp"

namespace b17::interp {
namespace {

bool is_infix(const Site& site) { return site.node.tree().spelling() == Spelling::Infix; }

std::string applied(const Site& site, const Integer& left, const Integer& right) {
  const std::string_view word = keyword(site.node.kind());
  if (is_infix(site)) return fmt::format("{} {} {}", left.str(), word, right.str());
  return fmt::format("({} {} {})", word, left.str(), right.str());
}

std::string cause_of(const Site& site, IntegerFormat format, const Integer& left,
                     const Integer& right) {
  const Kind kind = site.node.kind();
  const std::string leaves = fmt::format(" leaves {}", format.name());
  if (kind == Kind::Cast) return left.str() + leaves;
  if (kind == Kind::Neg) return (is_infix(site) ? "-(" : "(neg ") + left.str() + ")" + leaves;
  if (!is_arithmetic(kind)) {
    return fmt::format("the amount {} is not from 0 to {}", right.str(), format.bits - 1);
  }
  const std::string shown = applied(site, left, right);
  if (divides(kind)) return shown + (right.sign() == 0 ? " divides by zero" : leaves);
  return shown + " = " + exact_arithmetic(kind, left, right).str() + leaves;
}

}  // namespace

void operation_fault(Site& site, IntegerFormat format, const Integer& left, const Integer& right) {
  Machine::fault(site, cause_of(site, format, left, right));
}

void position_fault(Site& site, std::size_t length, const Cell& position) {
  const Kind kind = site.node.kind();
  const std::string at = position.number().str();
  const std::string form = is_infix(site) ? fmt::format("s[{}{}{}]", kind == Kind::Take ? ".." : "",
                                                        at, kind == Kind::Drop ? ".." : "")
                                          : fmt::format("({} s {})", keyword(kind), at);
  Machine::fault(site, fmt::format("{} on a sequence of length {}", form, length));
}

void write_fault(Site& site, std::size_t length, const Cell& position) {
  const Kind kind = site.node.kind();
  const std::string place = show(site.node.operands()[0]);
  const std::string at = position.number().str();
  const std::string form = is_infix(site) ? fmt::format("{}[{}]", place, at)
                                          : fmt::format("({} {} {}{})", keyword(kind), place, at,
                                                        kind == Kind::Idx ? "" : " ...");
  Machine::fault(site, fmt::format("{} on a vector of length {}", form, length));
}

void slice_fault(Site& site, std::size_t length, const Cell& from, const Cell& to) {
  const std::string first = from.number().str();
  const std::string end = to.number().str();
  const std::string form = is_infix(site) ? fmt::format("s[{}..{}]", first, end)
                                          : fmt::format("(slice-of s {} {})", first, end);
  Machine::fault(site, fmt::format("{} on a sequence of length {}", form, length));
}

void emptiness_fault(Site& site) {
  const Kind kind = site.node.kind();
  const std::string form = is_infix(site) ? fmt::format("{}(s)", kind == Kind::Pop ? "pop" : "last")
                                          : fmt::format("({} s)", keyword(kind));
  Machine::fault(site, form + " of an empty sequence");
}

void count_fault(Site& site, const Cell& count) {
  const std::string number = count.number().str();
  if (is_infix(site) || site.node.kind() != Kind::SeqBuild) {
    Machine::fault(site, "the count " + number + " is negative");
  }
  Machine::fault(site, "(seq-build " + number + " ...) has a negative length");
}

void key_fault(Site& site, const Cell& key) {
  const std::string shown = describe_cell(key, site.node.tree().spelling());
  Machine::fault(site, (is_infix(site) ? "m[" + shown + "]" : "(lookup m " + shown + ")") +
                           " of a map without that key");
}

void field_fault(Site& site, const Cell& data) {
  Machine::fault(site, fmt::format("a {} value has no field {}", data.object().constructor->name,
                                   view::Projection(site.node).selector.text()));
}

}  // namespace b17::interp
