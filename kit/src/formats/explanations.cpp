#include "b17/kit/explanations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <utility>

#include "b17/pipeline.hpp"
#include "b17/support/files.hpp"
#include "b17/support/text.hpp"

namespace b17 {

std::vector<std::string> explained_codes() { return stems_in(data_path("manual/codes"), ".md"); }

std::optional<CodePage> page_of_code(std::string_view code) {
  return page_of_code(code, Spelling::SExpression);
}

std::optional<CodePage> page_of_code(std::string_view code, Spelling spelling) {
  if (!std::ranges::binary_search(explained_codes(), code)) return std::nullopt;
  std::string folder = data_path("manual/codes/infix");
  if (spelling != Spelling::Infix || !std::ranges::binary_search(stems_in(folder, ".md"), code)) {
    folder = data_path("manual/codes");
  }
  CodePage page{.markdown = read_file(fmt::format("{}/{}.md", folder, code))};
  const std::string_view whole = page.markdown;
  const std::string_view prose = trim(whole.substr(0, whole.find("```")));
  for (std::size_t begin = 0; begin < prose.size();) {
    const std::size_t end = std::min(prose.find("\n\n", begin), prose.size());
    std::string paragraph = join(split(prose.substr(begin, end - begin), '\n'), " ");
    (begin == 0 ? page.rule : page.details.emplace_back()) = std::move(paragraph);
    begin = end + 2;
  }
  return page;
}

}  // namespace b17
