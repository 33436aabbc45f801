#include "english/english.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>
#include <vector>

#include "b17/kit/contracts.hpp"
#include "b17/support/text.hpp"
#include "b17/views.hpp"
#include "english/phrases.hpp"

namespace b17::spec {
namespace {

// A longer conjunction is easier to read as a list.
constexpr std::size_t kLongestLine = 120;
constexpr std::string_view kStep =
    "A step is a pass of a loop, a call, or one part of a value that is built, copied, compared, "
    "hashed or searched.";

template <typename Named>
std::string introduced(const Named& named) {
  return fmt::format("{} ({})", named.name, type_phrase(named.type));
}

std::string introduced(const std::vector<const Variable*>& variables, const char* otherwise) {
  std::vector<std::string> parts;
  parts.reserve(variables.size());
  for (const Variable* variable : variables) parts.push_back(introduced(*variable));
  return parts.empty() ? otherwise : listed(parts);
}

struct BoundWording {
  Bound bound;
  Bound implied_by;
  const char* words;
};
constexpr auto kBoundWordings = std::to_array<BoundWording>({
    {Bound::Copy, Bound::Copy, "copied"},
    {Bound::Clone, Bound::Copy, "cloned"},
    {Bound::Eq, Bound::Ord, "compared for equality"},
    {Bound::Ord, Bound::Ord, "ordered"},
    {Bound::Hash, Bound::Hash, "hashed"},
});

// `any type T whose values can be ordered, and any type U`.
std::string any_types(const DataType& generics) {
  std::vector<std::string> types;
  for (std::size_t at = 0; at < generics.parameters.size(); ++at) {
    const Bounds bounds = at < generics.bounds.size() ? generics.bounds[at] : Bounds();
    std::vector<std::string> abilities;
    for (const auto& [bound, implied_by, words] : kBoundWordings) {
      const bool is_implied = bound != implied_by && bounds.contains(implied_by);
      if (bounds.contains(bound) && !is_implied) abilities.emplace_back(words);
    }
    types.push_back(fmt::format("any type {}{}{}", generics.parameters[at],
                                abilities.empty() ? "" : " whose values can be ",
                                listed(abilities)));
  }
  return join(types, ", and ");
}

// One that has no definition to read: the host's, or what the standard library keeps to itself.
bool is_sealed(const Item& item) { return item.is_extern || (item.is_std() && item.is_opaque); }

const char* io_words(const Item& spec) {
  const bool has_streams = spec.declaration.tree().subset() == Subset::Two;
  if (spec.effects.io) return has_streams ? "may do input and output" : "may print any numbers";
  return "prints nothing";
}

class Writer {
 public:
  explicit Writer(const Module& module) : phrases_(module) {}

  English write(const Item& subject) {
    if (subject.kind == Kind::Lemma) {
      state_lemma(subject);
    } else if (subject.kind == Kind::Spec) {
      state_spec(subject);
    } else {
      define_function(subject);
      say_cost(subject, "A call of it takes");
    }
    std::vector<std::string> statement = std::exchange(lines_, {});
    for (const Item* item : definitions_to_read(subject)) {
      if (item->kind == Kind::Data) {
        define_data(*item);
      } else if (item->kind == Kind::Spec) {
        define_by_contract(*item);
      } else {
        define_function(*item);
      }
    }
    std::vector<std::string> notes(phrases_.notes().begin(), phrases_.notes().end());
    return {std::move(statement), std::move(lines_), std::move(notes)};
  }

 private:
  void say(std::string line) { lines_.push_back(std::move(line)); }

  void state_spec(const Item& spec) {
    say(fmt::format("{} takes {}. It returns {}.", spec.name,
                    introduced(spec.parameters, "nothing"), introduced(spec.results, "nothing")));
    if (spec.is_generic()) say(fmt::format("It works for {}.", any_types(spec.data)));
    for (const Variable* parameter : spec.parameters) {
      if (parameter->holding != Holding::Lent) continue;
      say(fmt::format("It may change {} in place{}.", parameter->name,
                      parameter->type.kind() == TypeKind::Slice ? ", but not its length" : ""));
    }
    say(spec.preconditions.empty() ? "It may be called on any input."
                                   : "The caller must see to it that:");
    say_each(spec.preconditions, "  ");
    say(spec.postconditions.empty() ? "It promises nothing about its results."
                                    : "When it returns, it promises that:");
    say_each(spec.postconditions, "  ");
    say(fmt::format(
        "It {}, {} and {}.", spec.effects.panic ? "may panic instead of returning" : "never panics",
        io_words(spec), spec.effects.alloc ? "may allocate memory" : "allocates no memory"));
    if (spec.panic_condition && spec.effects.panic) {
      say("It may panic only where, on entry:");
      say(fmt::format("  - {}.", phrases_.statement(spec.panic_condition)));
    }
    say_cost(spec, "It takes");
    if (spec.effects.diverge) say("It may run forever.");
    if (spec.is_extern) say("The host implements it, so all this is assumed, and not proved.");
  }

  void say_cost(const Item& item, std::string_view opening) {
    if (!item.cost) return;
    say(fmt::format("{} at most this many steps{}: {}.", opening,
                    item.effects.panic ? ", even when it panics" : "",
                    phrases_.noun_phrase(item.cost)));
    say(std::string(kStep));
  }

  void state_lemma(const Item& lemma) {
    say(fmt::format("{} is a lemma{}{}.", lemma.name, lemma.parameters.empty() ? "" : " about any ",
                    introduced(lemma.parameters, "")));
    if (lemma.is_generic()) say(fmt::format("It holds for {}.", any_types(lemma.data)));
    if (!lemma.preconditions.empty()) say("It assumes that:");
    say_each(lemma.preconditions, "  ");
    say(lemma.postconditions.empty() ? "It states nothing." : "It states that:");
    say_each(lemma.postconditions, "  ");
  }

  void say_each(const std::vector<Term>& clauses, const std::string& indent) {
    for (const Term clause : clauses) {
      const std::string text = phrases_.statement(clause);
      if (clause.kind() == Kind::And && text.size() > kLongestLine) {
        const view::Binary both(clause);
        say_each({both.left, both.right}, indent);
      } else {
        say(fmt::format("{}- {}.", indent, text));
      }
    }
  }

  static std::string keeper_of(const Item& sealed) {
    return sealed.is_extern ? "the host" : std::string(sealed.module);
  }

  void define_data(const Item& item) {
    if (is_sealed(item)) {
      return say(fmt::format("  - what is inside {} values is known only to {}.", item.written_name,
                             keeper_of(item)));
    }
    const DataType& data = item.data;
    std::vector<std::string> forms;
    for (const DataConstructor& constructor : data.constructors) {
      std::vector<std::string> fields;
      fields.reserve(constructor.fields.size());
      for (const DataField& field : constructor.fields) fields.push_back(introduced(field));
      forms.push_back(
          fmt::format("{}{}{}", constructor.name, fields.empty() ? "" : " with ", listed(fields)));
    }
    const std::vector<std::string> parameters(data.parameters.begin(), data.parameters.end());
    say(fmt::format("  - every {} value{} has the form {}.", item.written_name,
                    parameters.empty() ? "" : " over (" + join(parameters, ", ") + ")",
                    join(forms, ", or the form ")));
  }

  static std::string heading(const Item& function) {
    std::vector<std::string> names;
    names.reserve(function.parameters.size());
    for (const Variable* parameter : function.parameters) names.emplace_back(parameter->name);
    std::string head(function.written_name);
    if (!names.empty()) {
      head += fmt::format("({}), for {},", join(names, ", "), introduced(function.parameters, ""));
    }
    if (function.is_generic()) head += fmt::format(" with {},", any_types(function.data));
    return head;
  }

  void say_domain(const Item& function) {
    for (const Term clause : function.preconditions) {
      say(fmt::format("    It is defined only where {}.", phrases_.statement(clause)));
    }
  }

  // Of a spec that is applied, nothing else is known.
  void define_by_contract(const Item& spec) {
    say(fmt::format(
        "  - {} is what a call returns: {}, of which {}", heading(spec),
        introduced(spec.results, "nothing"),
        spec.postconditions.empty() ? "nothing more is promised." : "it is promised only that:"));
    say_each(spec.postconditions, "    ");
    say_domain(spec);
  }

  void define_function(const Item& function) {
    const std::string head = heading(function);
    const Term body = is_sealed(function) ? Term() : view::Unary(function.body).operand;
    if (!body) {
      say(fmt::format("  - {} is {} that {} defines.", head, type_phrase(function.result_type),
                      keeper_of(function)));
    } else if (function.result_type.kind() != TypeKind::Bool) {
      say(fmt::format("  - {} is: {}.", head, phrases_.noun_phrase(body)));
    } else if (const std::string text = phrases_.statement(body);
               body.kind() == Kind::And && text.size() > kLongestLine) {
      say(fmt::format("  - {} means all of:", head));
      say_each({body}, "    ");
    } else {
      say(fmt::format("  - {} means: {}.", head, text));
    }
    say_domain(function);
    for (const Term clause : function.postconditions) {
      const std::string_view result = function.results.empty() ? "" : function.results[0]->name;
      say(fmt::format("    Of its value{}{}, it is promised that {}.",
                      result.empty() ? "" : ", called ", result, phrases_.statement(clause)));
    }
  }

  Phrases phrases_;
  std::vector<std::string> lines_;
};

}  // namespace

std::vector<const Item*> definitions_to_read(const Item& subject) {
  std::vector<const Item*> found{&subject};
  for (std::size_t next = 0; next < found.size(); ++next) {
    if (found[next]->is_std() && found[next]->is_opaque) continue;
    for (const Item* other : found[next]->spec_mentions) {
      if (std::ranges::count(found, other) == 0) found.push_back(other);
    }
  }
  found.erase(found.begin());
  return found;
}

English english_parts(const Module& module, const Item& item) { return Writer(module).write(item); }

std::string in_english(const Module& module, const Item& item) {
  const auto [statement, definitions, notes] = english_parts(module, item);
  std::string text = join(statement, "\n");
  if (!definitions.empty()) text += "\nHere:\n" + join(definitions, "\n");
  if (!notes.empty()) text += "\n" + join(notes, " ");
  return text;
}

}  // namespace b17::spec
