// The line above each item: whether it is proved, whether it is signed, and what it costs.
#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <map>
#include <string_view>
#include <vector>

#include "b17/errors.hpp"
#include "b17/kit/contracts.hpp"
#include "b17/kit/roles/signatures.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/pipeline.hpp"
#include "b17/support/text.hpp"
#include "features/features.hpp"

namespace b17::lsp {
namespace {

constexpr std::string_view kSigned = "signed";
constexpr std::size_t kLongestPart = 100;

std::map<const Item*, std::string> signature_words(Pipeline& pipeline, const Module& module) {
  std::map<const Item*, std::string> words;
  const auto* signatures = pipeline.find<Signatures>();
  if (signatures == nullptr) return words;
  try {
    for (const SignatureStatus& status : signatures->audit(module, std::nullopt).statuses) {
      const char* lacking = status.was_signed ? "signature void" : "unsigned";
      words[status.spec] = status.is_signed ? kSigned : lacking;
    }
  } catch (const UsageError& error) {
    for (const Item* item : module.own_items())
      words[item] = fmt::format("unsigned ({})", error.what());
  }
  return words;
}

std::string lens_title(const Item& item, const Standing& standing, const std::string& signature) {
  std::vector<std::string> parts{standing.text};
  if (!signature.empty()) parts.push_back(signature);
  if (item.cost) {
    parts.push_back(fmt::format("{} {}", standing.is_proved ? "cost" : "claims cost",
                                shorten(show(item.cost), kLongestPart)));
  } else if (item.kind == Kind::Spec || (item.is_pure && !item.is_constant)) {
    parts.emplace_back("no cost stated");
  }
  return join(parts, " · ");
}

// A data type has no goals and no signature of its own, but a signed contract fixes its shape.
std::string data_title(const Item& data, const Module& module,
                       const std::map<const Item*, std::string>& signatures) {
  std::vector<std::string> signed_with;
  for (const Item* item : module.own_items()) {
    const auto signature = signatures.find(item);
    if (signature == signatures.end() || signature->second != kSigned) continue;
    if (std::ranges::count(definitions_behind(*item), &data) > 0)
      signed_with.emplace_back(item->name);
  }
  const char* title = data.is_extern ? "assumed" : "nothing to prove";
  if (signed_with.empty()) return title;
  return fmt::format("{} · signed with {}", title, shorten(join(signed_with, ", "), kLongestPart));
}

// Why no item of the document has a verdict, or else nothing.
std::string_view obstacle(const Query& query) {
  if (query.workspace.lost_beside(query.document) != nullptr) return "a change was missed, so save";
  return query.analysis().checked.module ? "" : "the file has errors";
}

}  // namespace

json::value code_lenses(const Query& query) {
  const Analysis& analysis = query.analysis();
  const Module* module = analysis.checked.module.get();
  const std::string_view cause = obstacle(query);
  std::map<const Item*, std::string> signatures;
  if (cause.empty()) signatures = signature_words(query.pipeline(), *module);
  const bool is_open = query.workspace.find(query.document.uri) != nullptr;
  json::array lenses;
  for (const ItemOutline& outline : outline_items(query.source().text)) {
    if (outline.name.starts_with("use ")) continue;
    std::string title;
    if (!cause.empty()) {
      title = fmt::format("unchecked: {}", cause);
    } else if (outline.name.starts_with("data ")) {
      const Item* data = module->find_data(name_in(outline));
      if (data == nullptr) continue;
      title = data_title(*data, *module, signatures);
    } else {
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
