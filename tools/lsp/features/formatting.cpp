// The layout of `b17c fmt`, with the buffer's own line ends and byte order mark.
#include <boost/algorithm/string/replace.hpp>

#include "b17/kit/infix_text.hpp"
#include "b17/pipeline.hpp"
#include "b17/support/unicode.hpp"
#include "features/edits.hpp"

namespace b17::lsp {

json::value formatting(const Query& query) {
  require_texts_in_step(query);
  const Target& target = query.analysis().target;
  const Source& source = *target.source;
  const Parser& parser = query.pipeline().get<Parser>();
  const Subset subset = target.subset.value_or(query.pipeline().subset());
  const TreePtr tree = parser.parse(target.source, subset).tree;
  if (!tree) return nullptr;

  const bool is_infix = tree->spelling() == Spelling::Infix;
  const std::string laid_out =
      is_infix ? lay_out_infix(source.text, InfixPart::Items) : parser.format(tree->root(), 0);
  std::string text(without_byte_order_mark(laid_out));
  text += '\n';
  if (source.text.find("\r\n") != std::string::npos) boost::replace_all(text, "\n", "\r\n");
  if (source.text.starts_with(kByteOrderMark)) text.insert(0, kByteOrderMark);

  json::array edits;
  if (text == source.text) return edits;
  const TreePtr again = parser.parse(make_source(source.name, text), subset).tree;
  if (!again || print(again->root()) != print(tree->root())) {
    throw Refusal(kRequestFailed, "laying it out would change the program, so it is left as it is");
  }
  edits.emplace_back(query.lines().text_edit(difference(source.text, text)));
  return edits;
}

}  // namespace b17::lsp
