#include "assembly/assembly.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "assembly/frozen.hpp"
#include "assembly/joining.hpp"
#include "b17/errors.hpp"
#include "b17/support/text.hpp"
#include "b17/support/unicode.hpp"
#include "b17/views.hpp"

namespace b17::referee {
namespace {

// Each step gives the tree to check, or null once the assembly says why there is none.
class Assembler {
 public:
  Assembler(Pipeline& pipeline, const Module& task, GradingMode mode, const std::string& name)
      : pipeline_(pipeline), task_(task), mode_(mode), name_(name) {}

  Assembly run(std::string_view submission, const std::vector<TreePtr>& uses) && {
    const TreePtr tree = is_whole_module(submission) ? take_whole(submission) : join(submission);
    if (!tree) return std::move(assembly_);
    assembly_.standing = Standing::Rejected;
    Checked checked = pipeline_.get<Checker>().check(tree, uses);
    assembly_.diagnostics = checked.module ? changed_items(task_, *checked.module, mode_)
                                           : std::move(checked.diagnostics);
    if (checked.module && assembly_.diagnostics.empty()) accept(std::move(checked.module));
    return std::move(assembly_);
  }

 private:
  TreePtr parse(std::string text) {
    assembly_.source = make_source(name_, std::move(text));
    Parsed parsed = pipeline_.get<Parser>().parse(assembly_.source, task_.subset());
    assembly_.diagnostics = std::move(parsed.diagnostics);
    return parsed.tree;
  }

  TreePtr parse_joined(std::string_view items, const std::vector<Term>& left_out) {
    const std::string opening = opening_of(task_.tree(), left_out);
    assembly_.submitted_from = static_cast<std::uint32_t>(opening.size());
    return parse(fmt::format("{}{})", opening, items));
  }

  TreePtr unless_refused(TreePtr tree, Diagnostics refusals) {
    if (refusals.empty()) return tree;
    assembly_.standing = Standing::Rejected;
    assembly_.diagnostics = std::move(refusals);
    return nullptr;
  }

  TreePtr take_whole(std::string_view text) {
    const TreePtr tree = parse(std::string(text));
    return tree ? unless_refused(tree, missing_items(task_.tree(), *tree, mode_)) : nullptr;
  }

  TreePtr join(std::string_view items) {
    std::vector<Term> left_out;
    for (const Item* item : task_.own_items()) {
      if (item->def && mode_ == GradingMode::CodeAndProof) left_out.push_back(item->def);
    }
    const TreePtr tree = parse_joined(items, left_out);
    if (!tree) {
      note_early_close(items);
      return nullptr;
    }
    const ItemIndex frozen(task_.tree());
    const std::size_t references = left_out.size();
    Diagnostics refusals;
    for (const Term item : view::Module(tree->root()).items) {
      const Term twin = frozen.twin_of(item);
      if (!twin || item.span().begin < assembly_.submitted_from) continue;
      if (!is_replaceable(item.kind())) {
        refusals.push_back(restated(item));
      } else if (item.kind() == Kind::Lemma || mode_ == GradingMode::ProofOnly) {
        left_out.push_back(twin);
      }
    }
    if (refusals.empty() && left_out.size() > references) return parse_joined(items, left_out);
    return unless_refused(tree, std::move(refusals));
  }

  // The parser's own words stay, since it knows best which parenthesis is the spare one.
  void note_early_close(std::string_view items) {
    const auto line = line_of_early_close(items);
    if (!line || assembly_.diagnostics.empty()) return;
    std::vector<std::string>& notes = assembly_.diagnostics.front().notes;
    notes.insert(
        notes.begin(),
        fmt::format("the submission closes the module's parenthesis early, on its line {}", *line));
  }

  void accept(ModulePtr module) {
    assembly_.standing = Standing::Unproved;
    for (const Item* item : module->own_items()) {
      if (!lacks_def(*item)) continue;
      assembly_.standing = Standing::NoDef;
      assembly_.diagnostics.push_back(diagnostic_at(
          item->declaration, "E-NO-DEF", fmt::format("the spec `{}` has no def", item->name),
          fmt::format("add `(def {} (body ...))`", item->name)));
    }
    assembly_.module = std::move(module);
  }

  Pipeline& pipeline_;
  const Module& task_;
  GradingMode mode_;
  const std::string& name_;
  Assembly assembly_;
};

}  // namespace

ModulePtr load_task(Pipeline& pipeline, const Target& task, GradingMode mode) {
  const Checked checked = check_target(pipeline, task);
  if (!checked.module) {
    throw UsageError(fmt::format("the task {} does not pass `b17c check`:\n{}", task.source->name,
                                 trim(print(checked.diagnostics.front()))));
  }
  for (const Item* item : checked.module->own_items()) {
    if (mode == GradingMode::CodeAndProof || !lacks_def(*item)) continue;
    throw UsageError(
        fmt::format("a proof-only task gives all the code, but `{}` in {} has no def; add one",
                    item->name, task.source->name));
  }
  return checked.module;
}

Assembly assemble(Pipeline& pipeline, const Module& task, std::string_view submission,
                  GradingMode mode, const std::string& name, const std::vector<TreePtr>& uses) {
  return Assembler(pipeline, task, mode, name).run(without_byte_order_mark(submission), uses);
}

}  // namespace b17::referee
