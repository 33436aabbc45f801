// Content hashes: an item is printed with its names taken out, and that text is digested.
#include <fmt/core.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "b17/errors.hpp"
#include "b17/support/digest.hpp"
#include "b17/views.hpp"
#include "passes.hpp"

namespace b17::checker {
namespace {

// Prints the parts of one item. The numbers of its variables run on from part to part.
class NamelessPrinter {
 public:
  NamelessPrinter(const Context& context, const Item& item)
      : context_(context), item_(item), numbers_(item.variables.size()) {}

  std::string print_list(const std::vector<Term>& parts) {
    text_.clear();
    append_list(parts);
    return std::move(text_);
  }

 private:
  template <typename Parts>
  void append_list(const Parts& parts) {
    text_ += '(';
    for (const Term part : parts) {
      if (text_.back() != '(') text_ += ' ';
      append(part);
    }
    text_ += ')';
  }

  void append(Term term) {
    const Meaning& meaning = context_.module.meaning(term);
    if (!term.is_atom()) {
      append_list(term.children());
    } else if (meaning.variable != nullptr) {
      std::uint32_t& number = numbers_[meaning.variable->slot];
      if (term.kind() == Kind::Name) number = next_number_++;
      append_numbered('$', number);
    } else if (term.kind() == Kind::NamedType) {
      if (meaning.item != nullptr) return append_item(*meaning.item);
      append_numbered('$', meaning.type.parameter_index());
    } else if (term.kind() == Kind::Name) {
      append_name(term);
    } else {
      text_ += term.text();
    }
  }

  void append_name(Term name) {
    const Term parent = name.parent();
    if (is_item(parent.kind())) return append_item(item_);
    const Meaning& use = context_.module.meaning(parent);
    if (use.item == nullptr) return append_data_member(name, parent);
    if (parent.kind() == Kind::Field) {
      return append_numbered('.', context_.facts.of(use.item->data).fields.at(name.text()).overall);
    }
    append_item(*use.item);
    if (use.item->kind == Kind::Data && parent.kind() != Kind::AppliedType) {
      append_numbered('#', use.constructor);
    }
  }

  // A type parameter, constructor or field, where a data item declares it.
  void append_data_member(Term name, Term parent) {
    const DataFacts& facts = context_.facts.of(item_.data);
    if (parent.kind() == Kind::List) return append_numbered('$', name.index_in_parent());
    if (parent.kind() == Kind::Constructor) {
      return append_numbered('#', facts.constructors.at(name.text()));
    }
    append_numbered('.', facts.fields.at(name.text()).overall);
  }

  void append_item(const Item& item) {
    text_ += &item == &item_ ? std::string_view("_") : std::string_view(item.spec_hash);
  }

  void append_numbered(char sign, std::size_t number) {
    text_ += sign;
    text_ += std::to_string(number);
  }

  const Context& context_;
  const Item& item_;
  std::vector<std::uint32_t> numbers_;  // by slot
  std::uint32_t next_number_ = 0;
  std::string text_;
};

struct HashedParts {
  std::vector<Term> spec;
  std::vector<Term> impl;
};

HashedParts hashed_parts(const Item& item) {
  HashedParts parts;
  if (item.kind == Kind::Lemma)
    parts.impl = {item.declaration.head(), view::Item(item.declaration).name};
  for (const Term part : item.declaration.children()) {
    const bool is_proof = part.kind() == Kind::Decreases || part.kind() == Kind::Body;
    (item.kind == Kind::Lemma && is_proof ? parts.impl : parts.spec).push_back(part);
  }
  if (item.def) parts.impl.assign(item.def.children().begin(), item.def.children().end());
  return parts;
}

std::vector<const Item*> mentions_in(const Module& module, const Item& item,
                                     const std::vector<Term>& parts) {
  std::vector<const Item*> mentions;
  std::unordered_set<const Item*> seen = {&item};
  for (const Term part : parts) {
    for (const Reference& reference : references_in(module, part)) {
      if (seen.insert(reference.target).second) mentions.push_back(reference.target);
    }
  }
  return mentions;
}

void assign_hash(Context& context, Item& item) {
  const HashedParts parts = hashed_parts(item);
  item.spec_mentions = mentions_in(context.module, item, parts.spec);
  item.impl_mentions = mentions_in(context.module, item, parts.impl);
  NamelessPrinter printer(context, item);
  item.spec_hash = "spec0:" + sha256("spec0:" + printer.print_list(parts.spec));
  if (parts.impl.empty()) return;
  item.impl_hash =
      "impl0:" + sha256(fmt::format("impl0:{} {}", item.spec_hash, printer.print_list(parts.impl)));
}

}  // namespace

void assign_hashes(Context& context, const std::vector<Group>& groups) {
  for (const Group& group : groups) {
    // A hash holds the hashes of the items that it mentions, which a cycle could not supply.
    if (group.members.size() > 1) {
      throw Fault(
          fmt::format("`spec0` hashes are not defined for the cycle of {}", member_names(group)));
    }
    assign_hash(context, *group.members.front());
  }
}

void check_distinct_hashes(Context& context) {
  std::unordered_map<std::string_view, const Item*> owners;
  for (const Item& item : context.module.items()) {
    if (item.kind != Kind::Spec && item.kind != Kind::Data) continue;
    if (item.declaration.tree().subset() == Subset::Two) continue;
    const auto [owner, added] = owners.emplace(item.spec_hash, &item);
    if (added) continue;
    const Item& earlier = *owner->second;
    const Term name = view::Item(item.declaration).name;
    context.reporter.error(
        name, kBadName,
        fmt::format("{} differs only in its names from `{}`, {}, so they have the same hash",
                    quoted(name), earlier.name,
                    earlier.origin == Origin::Core ? "in the core library"
                                                   : "on " + line_of(earlier.declaration, name)),
        fmt::format("use `{}` instead, or make the two differ", earlier.name));
  }
}

}  // namespace b17::checker
