// The line above each item: whether it is proved, whether it is signed, and what it costs.
#include <fmt/core.h>

#include <map>
#include <vector>

#include "b17/errors.hpp"
#include "b17/kit/roles/signatures.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/pipeline.hpp"
#include "b17/support/text.hpp"
#include "features/features.hpp"

namespace b17::lsp {
namespace {

std::map<const Item*, std::string> signature_words(Pipeline& pipeline, const Module& module) {
  std::map<const Item*, std::string> words;
  const auto* signatures = pipeline.find<Signatures>();
  if (signatures == nullptr) return words;
  try {
    for (const SignatureStatus& status : signatures->audit(module, std::nullopt).statuses) {
      const char* lacking = status.was_signed ? "signature void" : "unsigned";
      words[status.spec] = status.is_signed ? "signed" : lacking;
    }
  } catch (const UsageError& error) {
    for (const Item* item : module.own_items())
      words[item] = fmt::format("unsigned ({})", error.what());
  }
  return words;
}

std::string lens_title(const Item& item, const Standing& standing, const std::string& signature) {
  constexpr std::size_t kLongestBound = 100;
  std::vector<std::string> parts{standing.text};
  if (!signature.empty()) parts.push_back(signature);
  if (item.cost) {
    parts.push_back(fmt::format("{} {}", standing.is_proved ? "cost" : "claims cost",
                                shorten(show(item.cost), kLongestBound)));
  } else if (item.kind == Kind::Spec || (item.is_pure && !item.is_constant)) {
    parts.emplace_back("no cost stated");
  }
  return join(parts, " · ");
}

}  // namespace

json::value code_lenses(const Query& query) {
  const Analysis& analysis = query.analysis();
  const Module* module = analysis.checked.module.get();
  std::map<const Item*, std::string> signatures;
  if (module != nullptr) signatures = signature_words(query.pipeline(), *module);
  const bool is_open = query.workspace.find(query.document.uri) != nullptr;
  json::array lenses;
  for (const ItemOutline& outline : outline_items(query.source().text)) {
    if (outline.name.starts_with("use ") || outline.name.starts_with("data ")) continue;
    std::string title = "unchecked: the file has errors";
    if (module != nullptr) {
      const Item* item = module->find(name_in(outline));
      if (item == nullptr) continue;
      const Standing standing =
          is_open ? analysis.agenda.standing(*item) : Standing{false, "unchecked"};
      title = lens_title(*item, standing, signatures[item]);
    }
    lenses.emplace_back(
        json::object{{"range", query.lines().range(name_extent(outline, query.source()))},
                     {"command", json::object{{"title", title}, {"command", ""}}}});
  }
  return lenses;
}

}  // namespace b17::lsp
