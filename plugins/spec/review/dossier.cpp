#include "review/dossier.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <utility>

#include "b17/kit/contracts.hpp"
#include "b17/support/text.hpp"

namespace b17::spec::review {
namespace {

Standing standing_of(const SignatureStatus& status, bool is_required) {
  if (status.is_signed) return Standing::Signed;
  if (status.was_signed) return Standing::Void;
  return is_required ? Standing::Unsigned : Standing::Optional;
}

Chapter compile_chapter(Pipeline& pipeline, const Opened& opened, const DossierRequest& request) {
  const SignatureAudit audit =
      pipeline.get<Signatures>().audit(*opened.module, request.allowed_signers);
  const std::vector<SignatureStatus> required = audit.required(opened.exports);
  Chapter chapter{.module = opened.module, .lost = audit.lost};
  for (const SignatureStatus& status : audit.statuses) {
    const Item& item = *status.spec;
    const bool is_required = std::ranges::count(required, &item, &SignatureStatus::spec) > 0;
    const bool is_offered = item.is_public && (item.kind != Kind::GhostFn || item.is_pure);
    if (!is_required && !is_offered && !status.is_signed) continue;
    Subject subject(pipeline, opened.module, item, request.solving);
    if (request.is_brief) subject.keep_brief();
    chapter.sheets.push_back(
        {&item, status, standing_of(status, is_required), gather_evidence(subject)});
  }
  return chapter;
}

// A spec may promise little by itself, and leave the rest to laws in any module.
void name_laws(Dossier& dossier) {
  // Each module has its own copy of the items that it uses.
  const auto place_of = [](const Item& item) {
    return std::pair(item.declaration.tree().source()->name, item.short_name);
  };
  std::map<std::pair<std::string, std::string_view>, std::vector<std::string>> laws;
  for (const Chapter& chapter : dossier.chapters) {
    for (const Sheet& sheet : chapter.sheets) {
      if (sheet.item->kind != Kind::Lemma) continue;
      for (const Item* spec : definitions_behind(*sheet.item)) {
        if (spec->kind != Kind::Spec) continue;
        laws[place_of(*spec)].push_back(
            fmt::format("{}.{}", chapter.module->name(), sheet.item->name));
      }
    }
  }
  for (Chapter& chapter : dossier.chapters) {
    for (Sheet& sheet : chapter.sheets) {
      const auto found = laws.find(place_of(*sheet.item));
      if (found == laws.end()) continue;
      sheet.evidence.notes.push_back(
          {"It was examined by itself. These laws may demand more of it:", found->second});
    }
  }
}

}  // namespace

std::string_view name_of(Standing standing) {
  constexpr std::array kNames{"void", "unsigned", "optional", "signed"};
  return kNames.at(static_cast<std::size_t>(standing));
}

bool Sheet::needs_signing() const {
  return standing == Standing::Void || standing == Standing::Unsigned ||
         signature.warning.has_value();
}

Dossier compile_dossier(Pipeline& pipeline, const Modules& modules, const DossierRequest& request) {
  Dossier dossier{.request = request};
  for (const Opened& opened : modules)
    dossier.chapters.push_back(compile_chapter(pipeline, opened, request));
  name_laws(dossier);
  return dossier;
}

std::string headline(const Dossier& dossier) {
  std::ptrdiff_t urgent = 0;
  std::size_t all = 0;
  for (const Chapter& chapter : dossier.chapters) {
    urgent +=
        std::ssize(chapter.lost) + std::ranges::count_if(chapter.sheets, &Sheet::needs_attention);
    all += chapter.lost.size() + chapter.sheets.size();
  }
  if (all == 0) return "nothing is public, so there is nothing to sign";
  return fmt::format("{} of {} {} attention", urgent, count_of(all, "item"),
                     urgent == 1 ? "needs" : "need");
}

json::array overview(const Dossier& dossier) {
  json::array entries;
  for (const Chapter& chapter : dossier.chapters) {
    const auto add = [&](std::string_view name, std::string_view signature, std::size_t findings,
                         bool needs_attention) {
      entries.push_back(json::object{{"module", chapter.module->name()},
                                     {"item", name},
                                     {"signature", signature},
                                     {"findings", findings},
                                     {"needs_attention", needs_attention}});
    };
    for (const Sheet& sheet : chapter.sheets) {
      add(sheet.item->name, name_of(sheet.standing), sheet.evidence.findings.size(),
          sheet.needs_attention());
    }
    for (const LostLemma& lemma : chapter.lost) add(lemma.name, "gone", 0, true);
  }
  return entries;
}

}  // namespace b17::spec::review
