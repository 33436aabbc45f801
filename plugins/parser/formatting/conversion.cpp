#include "formatting/conversion.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <utility>

#include "b17/errors.hpp"
#include "b17/kit/infix_text.hpp"
#include "b17/pipeline.hpp"
#include "b17/support/text.hpp"
#include "formatting/idioms.hpp"
#include "formatting/layout.hpp"

namespace b17::parser {
namespace {

// Both sides are read as B17-2, since only there do the two spellings share hashes.
class Converter {
 public:
  Converter(Pipeline& pipeline, const Target& target) : pipeline_(pipeline), target_(target) {}

  Conversion run() {
    for (const SourcePtr& source : target_.uses) {
      Parsed used = read(source);
      if (!used.tree) return {std::nullopt, std::move(used.diagnostics)};
      uses_.push_back(std::move(used.tree));
    }
    Parsed parsed = read(target_.source);
    if (!parsed.tree) return {std::nullopt, std::move(parsed.diagnostics)};
    original_ = pipeline_.get<Checker>().check(parsed.tree, uses_);
    return parsed.tree->spelling() == Spelling::Infix ? to_s_expression() : to_infix(*parsed.tree);
  }

 private:
  // Its own subset comes first, for a B17-0 module may have names that later ones reserve.
  Parsed read(const SourcePtr& source) const {
    const Parser& parser = pipeline_.get<Parser>();
    Parsed later = parser.parse(source, Subset::Two);
    if (later.tree || spelling_of(*source) == Spelling::Infix) return later;
    Parsed own = parser.parse(source, target_.subset.value_or(pipeline_.subset()));
    if (own.tree)
      own.tree = build::to_tree(build::copy(own.tree->root()), source->name, Subset::Two);
    return own;
  }

  Parsed parse_result(std::string text, Spelling spelling, Subset subset = Subset::Two) const {
    return pipeline_.get<Parser>().parse(
        make_source(name_in(target_.source->name, spelling), std::move(text)), subset);
  }

  // How a new text departs from the original.
  struct Difference {
    ItemSet items;      // whose hashes differ; all of them if it has an error
    std::string cause;  // empty if there is none
  };

  Difference compare(const std::string& text, Spelling spelling) const {
    const Parsed parsed = parse_result(text, spelling);
    if (parsed.tree && !original_.module) return {};
    const Checked checked = parsed.tree ? pipeline_.get<Checker>().check(parsed.tree, uses_)
                                        : Checked{.diagnostics = parsed.diagnostics};
    Difference difference;
    if (!checked.module)
      difference.cause = "the result would have this error\n" + print(checked.diagnostics.at(0));
    if (!original_.module) return difference;
    for (const Item* item : original_.module->own_items()) {
      const Item* twin = nullptr;
      if (checked.module) {
        twin = item->kind == Kind::Data ? checked.module->find_data(item->name)
                                        : checked.module->find(item->name);
      }
      if (twin != nullptr && twin->spec_hash == item->spec_hash &&
          twin->impl_hash == item->impl_hash)
        continue;
      difference.items.insert(item);
      if (difference.cause.empty()) {
        difference.cause = fmt::format(
            "`{}` would come to mean something else; rename any variable or item in it that is "
            "named like a constructor or a built-in function",
            item->name);
      }
    }
    return difference;
  }

  [[noreturn]] void refuse(const Difference& difference) const {
    throw UsageError(
        fmt::format("{} can't be converted: {}", target_.source->name, trim(difference.cause)));
  }

  // An item keeps the types of its variables if they would be inferred otherwise.
  Conversion to_infix(const Tree& tree) const {
    const auto text_with_types_of = [&](const ItemSet& items) {
      return infix_module_text(original_.module ? as_infix_author(*original_.module, items)
                                                : build::copy(tree.root()));
    };
    std::string text = text_with_types_of({});
    Difference difference = compare(text, Spelling::Infix);
    if (!difference.items.empty()) {
      text = text_with_types_of(difference.items);
      difference = compare(text, Spelling::Infix);
    }
    if (!difference.cause.empty()) refuse(difference);
    return {std::move(text), {}};
  }

  std::string laid_out(const build::Node& module) const {
    const TreePtr tree =
        build::to_tree(module, name_in(target_.source->name, Spelling::SExpression), Subset::Two);
    if (!tree) refuse({{}, "as an S-expression it would pass the limit on depth or size"});
    return lay_out(tree->root(), 0) + '\n';
  }

  Conversion to_s_expression() const {
    const ModulePtr module = original_.module ? original_.module : original_.partial;
    if (!module) return {std::nullopt, original_.diagnostics};
    Conversion conversion;
    if (const std::size_t comments = count_infix_comments(target_.source->text); comments > 0) {
      conversion.notes.push_back(fmt::format(
          "the result leaves out {}, as an S-expression has none", count_of(comments, "comment")));
    }
    const auto is_frozen = [&](const std::string& text) {
      return parse_result(text, Spelling::SExpression, Subset::One).tree != nullptr;
    };
    if (original_.module) {
      conversion.text = laid_out(in_frozen_forms(*module));
      if (is_frozen(*conversion.text) &&
          compare(*conversion.text, Spelling::SExpression).cause.empty())
        return conversion;
    }
    const build::Node resolved = without_idle_blocks(module->tree().root());
    conversion.text = laid_out(original_.module ? with_specs_apart(*module, resolved) : resolved);
    if (const Difference difference = compare(*conversion.text, Spelling::SExpression);
        !difference.cause.empty()) {
      // What the checker could not resolve has no S-expression.
      if (!original_.module) return {std::nullopt, original_.diagnostics};
      refuse(difference);
    }
    if (pipeline_.subset() != Subset::Two && !is_frozen(*conversion.text)) {
      conversion.notes.emplace_back("the result is B17-2, so read it with `--subset 2`");
    }
    return conversion;
  }

  Pipeline& pipeline_;
  const Target& target_;
  std::vector<TreePtr> uses_;
  Checked original_;
};

}  // namespace

Conversion convert(Pipeline& pipeline, const Target& target) {
  return Converter(pipeline, target).run();
}

std::string name_in(const std::string& name, Spelling spelling) {
  return std::filesystem::path(name).replace_extension(
      spelling == Spelling::Infix ? kInfixExtension : kSExpressionExtension);
}

}  // namespace b17::parser
