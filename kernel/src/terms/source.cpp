#include "b17/source.hpp"

#include <algorithm>
#include <utility>

#include "b17/support/unicode.hpp"

namespace b17 {

SourcePtr make_source(std::string name, std::string text) {
  return make_source(std::move(name), std::move(text), "");
}

SourcePtr make_source(std::string name, std::string text, std::string package) {
  return std::make_shared<const Source>(
      Source{std::move(name), std::move(text), std::move(package)});
}

Spelling spelling_of(const Source& source) {
  if (source.name.ends_with(kInfixExtension)) return Spelling::Infix;
  if (source.name.ends_with(kSExpressionExtension)) return Spelling::SExpression;
  std::string_view text = source.text;
  const auto skip_to = [&](std::size_t at) { text.remove_prefix(std::min(at, text.size())); };
  if (text.starts_with(kByteOrderMark)) skip_to(kByteOrderMark.size());
  for (;;) {
    skip_to(text.find_first_not_of(" \t\r\n"));
    if (!text.starts_with("//")) break;
    skip_to(text.find('\n'));
  }
  return text.starts_with("module") ? Spelling::Infix : Spelling::SExpression;
}

std::string apply_splice(const Source& source, const Splice& splice) {
  std::string text = source.text;
  text.replace(splice.begin, splice.end - splice.begin, splice.text);
  return text;
}

}  // namespace b17
