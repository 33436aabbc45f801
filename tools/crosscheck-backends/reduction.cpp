#include "reduction.hpp"

#include <algorithm>
#include <cstddef>
#include <ranges>
#include <span>
#include <utility>
#include <vector>

#include "b17/support/text.hpp"
#include "b17/views.hpp"

namespace b17::crosscheck_backends {
namespace {

// A try that passes the checker may cost a run of the compiler.
constexpr std::size_t kMaxTries = 1000;

// The statements that are inside `depth` others, and that their neighbours can do without.
void add_statements(Term term, std::size_t depth, std::vector<Term>& found) {
  const bool is_list = is_one_of(term.kind(), Kind::Body, Kind::Block) || is_loop(term.kind());
  for (const Term child : term.children()) {
    const bool is_member =
        is_list && (is_statement(child.kind()) || child.kind() == Kind::Compound);
    if (is_member && depth == 0) {
      found.push_back(child);
    } else {
      add_statements(child, is_member ? depth - 1 : depth, found);
    }
  }
}

class Reduction {
 public:
  Reduction(Pipeline& pipeline, Target target, const std::function<bool(const Target&)>& test)
      : pipeline_(pipeline), target_(std::move(target)), test_(test), tree_(parse(target_)) {}

  std::string run() {
    for (bool shrank = tree_ != nullptr; shrank;) {
      const std::size_t before = target_.source->text.size();
      for (std::size_t level = 0; !parts(level).empty(); ++level) thin(level);
      shrank = target_.source->text.size() < before;
    }
    std::vector<std::string> lines = split(target_.source->text, '\n');
    std::erase_if(lines, [](const std::string& line) { return trim(line).empty(); });
    return join(lines, "\n");
  }

 private:
  TreePtr parse(const Target& target) const {
    const Subset subset = target.subset.value_or(pipeline_.subset());
    return pipeline_.get<Parser>().parse(target.source, subset).tree;
  }

  // Level 0 is the items. None of a level's parts holds another, and they are in source order.
  std::vector<Term> parts(std::size_t level) const {
    const Terms items = view::Module(tree_->root()).items;
    if (level == 0) return {items.begin(), items.end()};
    std::vector<Term> found;
    add_statements(tree_->root(), level - 1, found);
    return found;
  }

  // Ever shorter runs of parts, from the end, since a part is mostly needed by later ones.
  void thin(std::size_t level) {
    std::vector<Term> left = parts(level);
    for (std::size_t run = (left.size() + 1) / 2; run > 0; run = run == 3 ? 2 : run / 2) {
      for (std::size_t end = left.size(); end > 0;) {
        const std::size_t begin = end - std::min(run, end);
        // A spec and its def can only go together, so pairs are tried at every offset.
        const bool went = take_out({left.data() + begin, end - begin});
        if (went) left = parts(level);
        end = std::min(run == 2 && !went ? end - 1 : begin, left.size());
      }
    }
  }

  bool take_out(std::span<const Term> terms) {
    if (++tries_ > kMaxTries) return false;
    std::string text = target_.source->text;
    for (const Term term : std::views::reverse(terms)) {
      text.erase(term.span().begin, term.written().size());
    }
    Target smaller = target_;
    smaller.source = make_source(target_.source->name, std::move(text));
    TreePtr tree = parse(smaller);
    if (!tree || !test_(smaller)) return false;
    target_ = std::move(smaller);
    tree_ = std::move(tree);
    return true;
  }

  Pipeline& pipeline_;
  Target target_;
  const std::function<bool(const Target&)>& test_;
  TreePtr tree_;
  std::size_t tries_ = 0;
};

}  // namespace

std::string reduce(Pipeline& pipeline, Target target,
                   const std::function<bool(const Target&)>& shows_fault) {
  return Reduction(pipeline, std::move(target), shows_fault).run();
}

}  // namespace b17::crosscheck_backends
