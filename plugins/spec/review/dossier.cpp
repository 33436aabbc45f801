#include "review/dossier.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <utility>

#include "b17/kit/contracts.hpp"
#include "b17/support/text.hpp"
#include "review/inquiry.hpp"

namespace b17::spec::review {
namespace {

Standing standing_of(const SignatureStatus& status, bool is_required) {
  if (status.is_signed) return Standing::Signed;
  if (status.was_signed) return Standing::Void;
  return is_required ? Standing::Unsigned : Standing::Optional;
}

// Its sheets have no evidence yet.
Chapter open_chapter(Pipeline& pipeline, const Opened& opened, const DossierRequest& request) {
  const Signatures& signatures = pipeline.get<Signatures>();
  const SignatureAudit audit = signatures.audit(*opened.module, request.allowed_signers);
  const std::vector<SignatureStatus> required = audit.required(opened.exports);
  Chapter chapter{.module = opened.module, .lost = audit.lost, .lock_errors = opened.lock_errors};
  chapter.lost.insert(chapter.lost.end(), audit.removed.begin(), audit.removed.end());
  for (const SignatureStatus& status : audit.statuses) {
    const Item& item = *status.spec;
    const bool is_required = std::ranges::count(required, &item, &SignatureStatus::spec) > 0;
    const bool is_offered = item.is_public && (item.kind != Kind::GhostFn || item.is_pure);
    if (is_required || is_offered || status.is_signed || status.was_signed)
      chapter.sheets.push_back({&item, status, standing_of(status, is_required), {}});
  }
  for (const SignatureStatus& status :
       signatures.status_of_used(*opened.module, opened.used_externs, request.allowed_signers)) {
    chapter.sheets.push_back({status.spec, status, standing_of(status, true), {}});
  }
  return chapter;
}

// For each spec, the names of the laws that apply it, in any module.
using Laws = std::map<Place, std::vector<std::string>>;

Laws find_laws(const Dossier& dossier) {
  Laws laws;
  for (const Chapter& chapter : dossier.chapters) {
    for (const Sheet& sheet : chapter.sheets) {
      if (sheet.item->kind != Kind::Lemma) continue;
      for (const Item* spec : definitions_behind(*sheet.item)) {
        if (spec->kind == Kind::Spec) laws[place_of(*spec)].push_back(full_name(chapter, sheet));
      }
    }
  }
  return laws;
}

// The signature of a spec with no `ensures` is worth little unless its laws are signed too.
bool stands_for_an_ensures(const Item& law) {
  return law.kind == Kind::Lemma &&
         std::ranges::any_of(definitions_behind(law), [](const Item* spec) {
           return spec->kind == Kind::Spec && !spec->is_std() && spec->postconditions.empty();
         });
}

void examine(Pipeline& pipeline, const DossierRequest& request, const Chapter& chapter,
             const std::vector<std::string>& laws, Sheet& sheet) {
  if (sheet.item->origin != Origin::Own) {
    return sheet.evidence.doubt("It is another module's. To have it examined, review:",
                                {place_of(*sheet.item).first});
  }
  Subject subject(pipeline, chapter.module, *sheet.item, request.solving);
  if (request.is_brief) subject.keep_brief();
  sheet.evidence = gather_evidence(subject, laws);
  if (sheet.standing == Standing::Optional && stands_for_an_ensures(*sheet.item))
    sheet.standing = Standing::Unsigned;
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

std::string full_name(const Chapter& chapter, const Sheet& sheet) {
  if (sheet.item->origin != Origin::Own) return std::string(sheet.item->name);
  return fmt::format("{}.{}", chapter.module->name(), sheet.item->name);
}

Dossier compile_dossier(Pipeline& pipeline, const Modules& modules, const DossierRequest& request) {
  Dossier dossier{.request = request};
  for (const Opened& opened : modules)
    dossier.chapters.push_back(open_chapter(pipeline, opened, request));
  Laws laws = find_laws(dossier);
  for (Chapter& chapter : dossier.chapters) {
    for (Sheet& sheet : chapter.sheets)
      examine(pipeline, request, chapter, laws[place_of(*sheet.item)], sheet);
  }
  return dossier;
}

std::string headline(const Dossier& dossier) {
  std::ptrdiff_t urgent = 0;
  std::size_t all = 0;
  std::string_view lock;
  for (const Chapter& chapter : dossier.chapters) {
    urgent +=
        std::ssize(chapter.lost) + std::ranges::count_if(chapter.sheets, &Sheet::needs_attention);
    all += chapter.lost.size() + chapter.sheets.size();
    if (!chapter.lock_errors.empty()) lock = ", and the project differs from its lockfile";
  }
  if (all == 0) return fmt::format("nothing is public, so there is nothing to sign{}", lock);
  return fmt::format("{} of {} {} attention{}", urgent, count_of(all, "item"),
                     urgent == 1 ? "needs" : "need", lock);
}

json::array overview(const Dossier& dossier) {
  json::array entries;
  for (const Chapter& chapter : dossier.chapters) {
    const auto add = [&](std::string_view name, std::string_view signature,
                         const Evidence& evidence, bool needs_attention) {
      entries.push_back(json::object{{"module", chapter.module->name()},
                                     {"item", name},
                                     {"signature", signature},
                                     {"findings", evidence.findings.size()},
                                     {"undecided", evidence.doubts.size()},
                                     {"needs_attention", needs_attention}});
    };
    for (const Sheet& sheet : chapter.sheets) {
      add(sheet.item->name, name_of(sheet.standing), sheet.evidence, sheet.needs_attention());
    }
    for (const LostLemma& lemma : chapter.lost) add(lemma.name, "gone", {}, true);
  }
  return entries;
}

}  // namespace b17::spec::review
