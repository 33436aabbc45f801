#include "b17/source.hpp"

#include <utility>

namespace b17 {

SourcePtr make_source(std::string name, std::string text) {
  return std::make_shared<const Source>(Source{std::move(name), std::move(text)});
}

std::string apply_splice(const Source& source, const Splice& splice) {
  std::string text = source.text;
  text.replace(splice.begin, splice.end - splice.begin, splice.text);
  return text;
}

}  // namespace b17
