#include "values/describe.hpp"

#include <cstddef>

namespace b17::interp {
namespace {

constexpr std::size_t kMostShown = 2000;

struct Brackets {
  std::string head;  // of the S-expression
  std::string open;
  std::string close;
};

Brackets brackets_of(const Cell& cell) {
  if (cell.tag() == Tag::Data) {
    const std::string name(cell.object().constructor->name);
    return cell.size() == 0 ? Brackets{name, name, ""} : Brackets{name, name + "(", ")"};
  }
  if (cell.tag() == Tag::Tuple) return {"tuple", "(", ")"};
  if (cell.tag() == Tag::Set) return {"iset-lit", "iset{", "}"};
  if (cell.tag() == Tag::Map) return {"map-lit", "map{", "}"};
  if (cell.tag() == Tag::Multiset) return {"multiset", "multiset{", "}"};
  return {"seq-lit", "[", "]"};
}

void describe_into(const Cell& cell, bool infix, std::string& text) {
  if (cell.tag() <= Tag::Big) {
    const char* truth = cell.is(true) ? "true" : "false";
    text += cell.tag() == Tag::Bool ? truth : cell.number().str();
    return;
  }
  const bool paired = cell.tag() == Tag::Map || cell.tag() == Tag::Multiset;
  const Brackets brackets = brackets_of(cell);
  text += infix ? brackets.open : "(" + brackets.head;
  for (std::size_t at = 0; at < cell.size(); ++at) {
    if (text.size() > kMostShown) {
      text += " ...";
      break;
    }
    const bool ends_pair = paired && at % 2 == 1;
    if (!infix) text += paired && !ends_pair ? " (" : " ";
    if (infix && at > 0) text += ends_pair ? " => " : ", ";
    describe_into(cell[at], infix, text);
    if (!infix && ends_pair) text += ")";
  }
  text += infix ? brackets.close : ")";
}

}  // namespace

std::string describe_cell(const Cell& cell, Spelling spelling) {
  std::string text;
  describe_into(cell, spelling == Spelling::Infix, text);
  return text;
}

}  // namespace b17::interp
