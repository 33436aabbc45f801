#include "assembly/assembly.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "assembly/frozen.hpp"
#include "assembly/joining.hpp"
#include "b17/errors.hpp"
#include "b17/kit/infix_text.hpp"
#include "b17/support/text.hpp"
#include "b17/support/unicode.hpp"
#include "b17/views.hpp"

namespace b17::referee {
namespace {

void refuse_tree(Diagnostics refusals, Assembly& assembly) {
  if (refusals.empty()) return;
  assembly.standing = Standing::Rejected;
  assembly.diagnostics = std::move(refusals);
  assembly.tree = nullptr;
}

Assembly parsed_assembly(Pipeline& pipeline, SourcePtr source, Subset subset) {
  Parsed parsed = pipeline.get<Parser>().parse(source, subset);
  return {.source = std::move(source),
          .tree = std::move(parsed.tree),
          .diagnostics = std::move(parsed.diagnostics)};
}

class Joiner {
 public:
  Joiner(Pipeline& pipeline, const Module& task, GradingMode mode, std::string name)
      : pipeline_(pipeline), task_(task), mode_(mode), name_(std::move(name)) {}

  Assembly take_whole(std::string_view text) const {
    Assembly assembly = parse(std::string(text));
    if (!assembly.tree) return assembly;
    refuse_tree(missing_items(task_.written_tree(), *assembly.tree, mode_), assembly);
    return assembly;
  }

  Assembly join(std::string_view items) const {
    LeftOut left_out;
    for (const Term item : view::Module(task_.written_tree().root()).items) {
      const bool has_code = is_one_of(item.kind(), Kind::Def, Kind::FnItem);
      if (has_code && mode_ == GradingMode::CodeAndProof) left_out.defs.insert(item);
    }
    Assembly assembly = parse_joined(items, left_out);
    if (!assembly.tree) {
      note_likely_cause(items, assembly.diagnostics);
      return assembly;
    }
    const std::size_t references = left_out.defs.size();
    refuse_tree(make_room(assembly, left_out), assembly);
    const bool has_more = left_out.defs.size() + left_out.items.size() > references;
    return assembly.tree && has_more ? parse_joined(items, left_out) : assembly;
  }

 private:
  Assembly parse(std::string text) const {
    return parsed_assembly(pipeline_, make_source(name_, std::move(text)), task_.subset());
  }

  Assembly parse_joined(std::string_view items, const LeftOut& left_out) const {
    const std::string opening = opening_of(task_, left_out);
    Assembly assembly =
        parse(fmt::format("{}{}{}", opening, items, closing_of(task_.tree().spelling())));
    assembly.submitted_from = static_cast<std::uint32_t>(opening.size());
    return assembly;
  }

  // Leaves out what the submitted items stand in for, and refuses those that may not.
  Diagnostics make_room(const Assembly& assembly, LeftOut& left_out) const {
    const Tree& task = task_.written_tree();
    const ItemIndex frozen(task);
    Diagnostics refusals;
    for (const Term item : assembly.tree->root().operands()) {
      if (item.span().begin < assembly.submitted_from) continue;
      if (item.kind() == Kind::Use) {
        for (const Term use : view::uses_of(task.root())) {
          if (print(use) == print(item)) left_out.items.insert(use);
        }
      }
      for (const Kind kind : kinds_declared_by(item)) {
        const Term twin = frozen.twin_of(item, kind);
        if (!twin) continue;
        if (!is_replaceable(item.kind())) {
          refusals.push_back(restated(item));
        } else {
          (kind == Kind::Def ? left_out.defs : left_out.items).insert(twin);
        }
      }
    }
    return refusals;
  }

  // The parser's own words stay, since it knows best which parenthesis is the spare one.
  void note_likely_cause(std::string_view items, Diagnostics& diagnostics) const {
    if (task_.tree().spelling() == Spelling::Infix || diagnostics.empty()) return;
    std::vector<std::string>& notes = diagnostics.front().notes;
    const std::string_view word = trim(items).substr(0, trim(items).find(' '));
    if (is_one_of(word, "def", "fn", "pub", "module")) {
      notes.insert(notes.begin(), "only a B17-2 task takes a submission in infix");
    }
    const auto line = line_of_early_close(items);
    if (!line) return;
    notes.insert(
        notes.begin(),
        fmt::format("the submission closes the module's parenthesis early, on its line {}", *line));
  }

  Pipeline& pipeline_;
  const Module& task_;
  GradingMode mode_;
  std::string name_;
};

// The task in its other spelling, which `name` has. Hashes don't depend on that.
ModulePtr respelt(Pipeline& pipeline, const Module& task, const std::string& name) {
  const Term root = task.tree().root();
  std::string text = task.tree().spelling() == Spelling::Infix
                         ? canonical_text(root)
                         : infix_module_text(build::copy(root));
  const TreePtr tree =
      pipeline.get<Parser>().parse(make_source(name, std::move(text)), task.subset()).tree;
  ModulePtr module = tree ? pipeline.get<Checker>().check(tree, task.used_trees()).module : nullptr;
  if (!module)
    throw Fault(fmt::format("the task does not pass `check` once it is written as {}", name));
  return module;
}

Diagnostic no_def(const Item& spec) {
  const bool is_infix = spec.declaration.tree().spelling() == Spelling::Infix;
  return diagnostic_at(spec.declaration, "E-NO-DEF",
                       fmt::format("the spec `{}` has no def", spec.name),
                       is_infix ? fmt::format("add `def {} {{ ... }}`", infix_name(spec.name))
                                : fmt::format("add `(def {} (body ...))`", spec.name));
}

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

std::string posed_text(Pipeline& pipeline, const Module& task) {
  const Assembly empty =
      join_submission(pipeline, task, "", GradingMode::CodeAndProof, task.source()->name);
  // What is left out has become spaces.
  std::string text;
  for (std::string line : split(empty.source->text, '\n')) {
    line.erase(line.find_last_not_of(" \r") + 1);
    if (!line.empty() || !text.ends_with("\n\n")) text += line + '\n';
  }
  return std::string(trim(text)) + '\n';
}

Assembly join_submission(Pipeline& pipeline, const Module& task, std::string_view submission,
                         GradingMode mode, const std::string& name) {
  submission = without_byte_order_mark(submission);
  const Spelling spelling = spelling_of_submission(submission, task);
  const bool is_whole = is_whole_module(submission, spelling);
  std::string file = name;
  ModulePtr twin;
  if (spelling != task.tree().spelling()) {
    file = std::filesystem::path(name).replace_extension(
        spelling == Spelling::Infix ? kInfixExtension : kSExpressionExtension);
    if (!is_whole) twin = respelt(pipeline, task, file);
  }
  const Joiner joiner(pipeline, twin ? *twin : task, mode, file);
  Assembly assembly = is_whole ? joiner.take_whole(submission) : joiner.join(submission);
  if (assembly.tree) refuse_tree(added_externs(&task.written_tree(), *assembly.tree), assembly);
  return assembly;
}

Assembly parse_added_module(Pipeline& pipeline, SourcePtr source, std::string_view name) {
  Assembly assembly = parsed_assembly(pipeline, std::move(source), Subset::Two);
  if (!assembly.tree) return assembly;
  Diagnostics refusals = added_externs(nullptr, *assembly.tree);
  if (const Term written = view::Module(assembly.tree->root()).name; written.text() != name) {
    refusals.push_back(diagnostic_at(written, "E-USES",
                                     fmt::format("this module is used as `{}`", name),
                                     "give a module the name of its file"));
  }
  refuse_tree(std::move(refusals), assembly);
  return assembly;
}

void check_assembly(Pipeline& pipeline, const Module* task, GradingMode mode,
                    const std::vector<TreePtr>& uses, Assembly& assembly) {
  if (!assembly.tree) return;
  assembly.standing = Standing::Rejected;
  Checked checked = pipeline.get<Checker>().check(assembly.tree, uses);
  assembly.diagnostics =
      checked.module ? changed_items(task, *checked.module, mode) : std::move(checked.diagnostics);
  if (!checked.module || !assembly.diagnostics.empty()) return;
  for (const Item* item : checked.module->own_items()) {
    if (lacks_def(*item)) assembly.diagnostics.push_back(no_def(*item));
  }
  assembly.standing = assembly.diagnostics.empty() ? Standing::Unproved : Standing::NoDef;
  assembly.module = std::move(checked.module);
}

}  // namespace b17::referee
