#include "grammar/clauses.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "b17/support/text.hpp"
#include "recovery/advice.hpp"

namespace b17::parser {
namespace {

// A form's slots are some fixed ones, then its clauses, then perhaps one that takes the rest.
class Clauses {
 public:
  Clauses(Term list, const Form& form) : list_(list), form_(form) {
    for (const Slot& slot : form.slots) {
      heads_.push_back(is_clause(slot.sort) ? only_form(slot.sort).head : "");
    }
    while (heads_[fixed_].empty()) ++fixed_;
  }

  std::vector<std::pair<Term, Sort>> place(Mistakes& mistakes) {
    std::optional<Mistake> mistake = assign_slots();
    if (!mistake) mistake = repeated();
    if (!mistake) mistake = disordered();
    if (!mistake) mistake = missing();
    if (mistake) mistakes.add(std::move(*mistake));

    std::vector<std::pair<Term, Sort>> sorts;
    sorts.reserve(parts_.size());
    for (const Part& part : parts_) sorts.emplace_back(part.term, form_.slots[part.slot].sort);
    return sorts;
  }

 private:
  struct Part {
    Term term;
    std::size_t slot = 0;
  };

  std::optional<std::size_t> clause_slot(Term child) const {
    const std::string_view head = head_of(child);
    const auto found = std::ranges::find(heads_, head);
    if (head.empty() || found == heads_.end()) return std::nullopt;
    return static_cast<std::size_t>(found - heads_.begin());
  }

  // A later clause's head is not reserved, so `(marks i64)` may be a result's type.
  bool is_early_clause(Term child) const {
    return clause_slot(child) && is_reserved_in_any_subset(head_of(child));
  }

  std::optional<Mistake> assign_slots() {
    const Terms operands = list_.operands();
    std::optional<Mistake> mistake;
    std::size_t next = 0;
    for (; next < fixed_ && next < operands.size() && !is_early_clause(operands[next]); ++next) {
      parts_.push_back({operands[next], next});
    }
    if (next < fixed_) {
      mistake = Mistake{list_.span(),
                        fmt::format("{} lacks {}", title(), noun(form_.slots[next].sort)), help()};
    }
    for (; next < operands.size(); ++next) {
      const Term child = operands[next];
      if (const auto slot = clause_slot(child)) {
        parts_.push_back({child, *slot});
      } else if (heads_.back().empty() && !nearest_clause(child)) {
        parts_.push_back({child, heads_.size() - 1});
      } else if (!mistake) {
        mistake = unknown(child);
      }
    }
    return mistake;
  }

  std::optional<std::string> nearest_clause(Term child) const {
    const std::string_view head = head_of(child);
    const Subset subset = list_.tree().subset();
    if (head.empty() || find_form(form_.slots.back().sort, head, subset)) return std::nullopt;
    return nearest_name(head, heads_);
  }

  // Whether B17-2's version of this form has such a clause.
  bool is_later_clause(std::string_view head) const {
    const Form* later = find_later_form(form_.sort, form_.head);
    return later != nullptr && std::ranges::any_of(later->slots, [&](const Slot& slot) {
             return is_clause(slot.sort) && only_form(slot.sort).head == head;
           });
  }

  Mistake unknown(Term child) const {
    Mistake mistake{child.span(), fmt::format("{} is not a part of {}", sketch(child), title()),
                    help()};
    const std::string_view head = head_of(child);
    const bool has_statements = form_.slots.back().sort == Sort::StatementBody;
    if (is_later_clause(head)) {
      mistake.notes.emplace_back("B17-2 has this clause: read the file with `--subset 2`");
    } else if (form_.kind == Kind::Def &&
               find_form_in_any_subset(Sort::Statement, head) == nullptr) {
      mistake.notes.emplace_back("a def takes its parameters and its contract from its spec");
    } else if (has_statements && find_form_in_any_subset(Sort::Statement, head) != nullptr) {
      mistake.notes.emplace_back("statements go inside `(body ...)`");
    } else if (const auto meant = nearest_clause(child)) {
      mistake.help = fmt::format("write `{}`; {}", *meant, help());
      mistake.suggestions.push_back(replacing(child.head().span(), *meant));
    }
    return mistake;
  }

  std::optional<Mistake> repeated() const {
    for (std::size_t slot = fixed_; slot < heads_.size(); ++slot) {
      if (form_.slots[slot].repeats) continue;
      std::vector<Term> copies;
      for (const Part& part : parts_) {
        if (part.slot == slot) copies.push_back(part.term);
      }
      if (copies.size() > 1) return repetition(copies, only_form(form_.slots[slot].sort));
    }
    return std::nullopt;
  }

  Mistake repetition(const std::vector<Term>& copies, const Form& clause) const {
    Mistake mistake{copies[1].span(), fmt::format("{} has a second `{}`", title(), clause.head),
                    help()};
    if (!clause.slots.back().repeats) return mistake;
    mistake.help = fmt::format("put them all in one: `{}`", usage(clause));
    std::string merged = fmt::format("({}", clause.head);
    std::vector<Splice> splices;
    for (const Term copy : copies) {
      for (const Term operand : copy.operands()) merged += fmt::format(" {}", operand.text());
      splices.push_back(replacing(copy.span(), ""));
    }
    splices.front().text = merged + ")";
    mistake.suggestions.push_back(merge(source_text(), splices));
    return mistake;
  }

  std::optional<Mistake> disordered() const {
    const auto late = std::ranges::is_sorted_until(parts_, {}, &Part::slot);
    if (late == parts_.end()) return std::nullopt;
    const auto early =
        std::ranges::find_if(parts_, [&](const Part& part) { return part.slot > late->slot; });
    std::vector<Part> ordered = parts_;
    std::ranges::sort(
        ordered, {}, [](const Part& part) { return std::pair(part.slot, part.term.span().begin); });
    std::vector<Splice> moves;
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      if (ordered[i].term == parts_[i].term) continue;
      moves.push_back(replacing(parts_[i].term.span(), std::string(ordered[i].term.text())));
    }
    return Mistake{late->term.span(),
                   fmt::format("{} is out of order: it must come before {}", sketch(late->term),
                               sketch(early->term)),
                   help(),
                   {merge(source_text(), moves)}};
  }

  // Only a private spec's effects are inferred, and only an extern function has no body.
  bool may_lack(const Slot& slot) const {
    if (slot.optional && slot.sort == Sort::Effects) return has_mark(list_, "private");
    if (slot.optional && slot.sort == Sort::ExpressionBody) return has_mark(list_, "extern");
    return slot.optional;
  }

  std::optional<Mistake> missing() const {
    for (std::size_t slot = fixed_; slot < heads_.size(); ++slot) {
      const Sort sort = form_.slots[slot].sort;
      if (may_lack(form_.slots[slot]) || std::ranges::count(parts_, slot, &Part::slot) > 0)
        continue;
      Mistake mistake{list_.span(), fmt::format("{} has no `{}`", title(), heads_[slot]), help()};
      if (sort == Sort::Decreases) {
        mistake.help =
            fmt::format("add an integer that stays >= 0 and falls on every pass; {}", help());
      } else {
        mistake.suggestions.push_back(inserting(slot));
      }
      return mistake;
    }
    return std::nullopt;
  }

  // The emptiest clause for a slot, after those that come before it.
  Splice inserting(std::size_t slot) const {
    Term before = list_.head();
    for (const Part& part : parts_) {
      if (part.slot < slot) before = part.term;
    }
    return {before.span().end, before.span().end, " " + emptiest(form_.slots[slot].sort)};
  }

  static std::string emptiest(Sort sort) {
    if (sort == Sort::String) return R"("")";
    const Form& form = only_form(sort);
    std::string text = fmt::format("({}", form.head);
    for (const Slot& slot : form.slots) {
      if (slot.sort == Sort::String || is_clause(slot.sort)) text += " " + emptiest(slot.sort);
    }
    return text + ")";
  }

  std::string title() const { return fmt::format("this `{}`", form_.head); }
  std::string help() const { return fmt::format("the form is `{}`", usage(form_)); }
  std::string_view source_text() const { return list_.tree().source()->text; }

  Term list_;
  const Form& form_;
  std::vector<std::string_view> heads_;  // for each slot; empty unless it is a clause
  std::size_t fixed_ = 0;
  std::vector<Part> parts_;
};

}  // namespace

std::vector<std::pair<Term, Sort>> place_clauses(Term list, const Form& form, Mistakes& mistakes) {
  return Clauses(list, form).place(mistakes);
}

}  // namespace b17::parser
