// What doesn't fit on its line is broken at its loosest joints, and each piece is laid out in turn.
// It works on tokens and not on a tree, so comments, sugar and parentheses stay as they were
// written.
#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include "b17/kit/infix_text.hpp"
#include "spelling/infix_page.hpp"
#include "spelling/infix_writer.hpp"

namespace b17::infix {
namespace {

// The room that ` {` takes.
constexpr std::size_t kBraceWidth = 2;

// What stands between a pair of braces.
enum class Content : std::uint8_t { Statements, StatementArms, Expression, List };

class Layout {
 public:
  Layout(std::string_view text, std::size_t indent) : words_(text), page_(words_, indent) {}

  std::string run(InfixPart part) && {
    const std::size_t indent = page_.indent();
    if (part == InfixPart::Expression) {
      expression(words_.all(), 0);
    } else {
      units(words_.all(), indent, part == InfixPart::Items);
    }
    page_.break_line(indent, true);
    page_.put_comments(words_.all().last);
    return std::move(page_).text();
  }

 private:
  Run inside(std::size_t opener) const { return {opener + 1, words_[opener].partner}; }

  // ---- Items and statements ----

  void units(Run run, std::size_t indent, bool are_items) {
    for (std::size_t at = run.first; at < run.last;) {
      const std::size_t end = words_.end_of_unit({at, run.last});
      page_.break_line(indent, at > run.first);
      unit({at, end}, are_items);
      at = end;
    }
  }

  // Blocks share a line with their head only if they hold a simple statement or two.
  bool is_slight(Run run, std::size_t most_statements) const {
    for (std::size_t at = run.first; at < run.last;) {
      const std::size_t brace = words_.end_of_head({words_.after_keywords(at), run.last});
      if (brace == run.last || !words_.is(brace, {"{"})) break;
      const Content content = content_of(at, brace);
      if (content == Content::StatementArms) return false;
      std::size_t count = 0;
      for (Run rest = inside(brace); content == Content::Statements && !rest.empty();) {
        rest.first = words_.end_of_unit(rest);
        if (++count > most_statements || !words_.is(rest.first - 1, {";"})) return false;
      }
      at = words_[brace].partner + 1;
    }
    return true;
  }

  Content content_of(std::size_t head, std::size_t brace) const {
    while (words_.is(head, {"pub", "opaque"})) ++head;
    if (words_.is(head, {"data"})) return Content::List;
    if (words_.is(head, {"ghost", "pure"}) && words_.is(head + 1, {"fn"}))
      return Content::Expression;
    return head < brace && words_.is(head, {"match"}) ? Content::StatementArms
                                                      : Content::Statements;
  }

  void unit(Run run, bool is_item) {
    const std::size_t most_statements = is_item ? 1 : 2;
    if (page_.fits(run) && is_slight(run, most_statements)) return page_.put(run);
    const std::size_t indent = page_.indent();
    for (std::size_t at = run.first; at < run.last;) {
      const std::size_t brace = words_.end_of_head({words_.after_keywords(at), run.last});
      if (brace == run.last || !words_.is(brace, {"{"})) return head({at, run.last}, indent, 0);
      const Run block{brace, words_[brace].partner + 1};
      // An empty block stays with the last word of its head.
      const bool is_empty = inside(brace).empty() && page_.fits_at(0, block);
      const bool is_one_line = page_.fits({at, is_empty ? block.last : brace + 1});
      is_one_line ? page_.put({at, brace}) : head({at, brace}, indent, kBraceWidth);
      if (!is_one_line) page_.break_line(indent);
      const bool stays_whole =
          is_item && !is_one_line && page_.fits(block) && is_slight(run, most_statements);
      is_empty || stays_whole ? page_.put(block) : braces(brace, indent, content_of(at, brace));
      at = block.last;
    }
  }

  // All that comes before a block, or a whole simple statement. Each clause gets a line.
  void head(Run run, std::size_t indent, std::size_t tail) {
    std::size_t start = run.first;
    for (std::size_t at = words_.after_keywords(start); at < run.last; at = words_.skip(at)) {
      if (!words_.starts_clause(at) || at == start) continue;
      phrase({start, at}, 0);
      page_.break_line(indent + kIndentStep);
      start = at;
    }
    phrase({start, run.last}, tail);
  }

  void phrase(Run run, std::size_t tail) {
    const std::size_t first = std::min(words_.after_keywords(run.first), run.last);
    page_.put({run.first, first});
    expression({first, run.last}, tail);
  }

  void braces(std::size_t brace, std::size_t indent, Content content) {
    const Run run = inside(brace);
    const std::size_t inner = indent + kIndentStep;
    page_.put(brace);
    if (content == Content::Statements) units(run, inner, false);
    for (std::size_t at = run.first; content != Content::Statements && at < run.last;) {
      page_.break_line(inner, at > run.first);
      at = content == Content::StatementArms
               ? statement_arm({at, run.last})
               : entry({at, run.last}, content == Content::List ? "," : ";");
    }
    page_.break_line(inner, !run.empty());
    page_.put_comments(run.last);
    page_.break_line(indent);
    page_.put(run.last);
  }

  // An arm's statement may have no `;`, and then ends at the last `,` before the next arm's `=>`.
  std::size_t end_of_arm(Run rest) const {
    std::size_t comma = rest.first;
    std::size_t at = rest.first;
    for (; at < rest.last && !words_.is(at, {";", "=>"}); at = words_.skip(at)) {
      if (words_.is(at, {"{"}) && !words_.opens_literal(at)) break;
      if (words_.is(at, {","})) comma = at;
    }
    const bool is_ended = comma > rest.first && (words_.is(at, {"=>"}) || comma + 1 == rest.last);
    return is_ended ? comma : words_.end_of_unit(rest);
  }

  // These two lay out the first of several, and give its end.
  std::size_t statement_arm(Run rest) {
    std::size_t body = rest.first;
    while (body < rest.last && !words_.is(body, {"=>"})) body = words_.skip(body);
    body = std::min(body + 1, rest.last);
    const std::size_t end = end_of_arm({body, rest.last});
    const std::size_t last = words_.is(end, {","}) ? end + 1 : end;
    page_.put({rest.first, body});
    unit({body, end}, false);
    page_.put({end, last});
    return last;
  }

  std::size_t entry(Run rest, std::string_view terminator) {
    std::size_t end = rest.first;
    while (end < rest.last && !words_.is(end, {terminator})) end = skip_binders(end);
    end = std::min(end + 1, rest.last);
    expression({rest.first, end}, 0);
    return end;
  }

  // ---- Expressions ----

  // As Words::skip, but a quantifier's binders count as one word.
  std::size_t skip_binders(std::size_t at) const {
    if (!words_.is(at, {"forall", "exists", "obtain"})) return words_.skip(at);
    while (at < words_.all().last && !words_.is(at, {"::"})) at = words_.skip(at);
    return at;
  }

  // How tightly a line may be broken before a word, from 0 for the loosest.
  std::optional<std::size_t> joint_before(std::size_t at) const {
    if (words_.is(at - 1, {","})) return 0;
    if (words_[at].is_prefix || words_[at].is_in_type) return std::nullopt;
    const Operator* binary = find_operator(words_[at].text);
    if (binary == nullptr || binary->kind == Kind::In) return std::nullopt;
    return static_cast<std::size_t>(binary->precedence) + 1;
  }

  // The run's pieces between its loosest joints. A quantifier is one piece to the next comma.
  std::vector<Run> pieces_of(Run run) const {
    std::vector<Run> pieces{run};
    std::optional<std::size_t> loosest;
    bool is_quantified = false;
    for (std::size_t at = run.first; at < run.last; at = skip_binders(at)) {
      const auto joint = at > run.first ? joint_before(at) : std::nullopt;
      if (joint && (*joint == 0 || !is_quantified) && (!loosest || *joint <= *loosest)) {
        if (joint != loosest) pieces = {run};
        loosest = joint;
        pieces.back().last = at;
        pieces.push_back({at, run.last});
      }
      is_quantified = is_quantified || words_.is(at, {"::"});
    }
    return pieces;
  }

  // The lines of a list that `starts_line` are indented alike, and any others hang from the first.
  void expression(Run run, std::size_t tail, bool starts_line = false) {
    if (page_.fits(run, tail)) return page_.put(run);
    const std::vector<Run> pieces = pieces_of(run);
    const bool is_list = pieces.size() > 1 && words_.is(pieces[1].first - 1, {","});
    const std::size_t inner = page_.indent() + (is_list && starts_line ? 0 : kIndentStep);
    std::size_t binders_end = run.first;
    while (binders_end < run.last && !words_.is(binders_end, {"::"}))
      binders_end = skip_binders(binders_end);
    const Run binders{run.first, binders_end + 1};
    if (binders_end < run.last && !is_list && (pieces.size() == 1 || page_.fits(binders))) {
      page_.fits(binders) ? page_.put(binders) : brackets(binders, 0);
      page_.break_line(inner);
      return expression({binders.last, run.last}, tail);
    }
    if (pieces.size() == 1) return brackets(run, tail);
    for (const Run piece : pieces) {
      const std::size_t after = piece.last == run.last ? tail : 0;
      // An operator leads its piece, and is no joint of it.
      const std::size_t first = piece.first + (is_list || piece.first == run.first ? 0 : 1);
      const bool was_broken = words_[piece.first].starts_line || words_[first].starts_line;
      if (piece.first > run.first && (was_broken || !page_.fits(piece, after)) &&
          !hugs(piece, inner)) {
        page_.break_line(inner);
      }
      page_.put({piece.first, first});
      expression({first, piece.last}, after);
    }
  }

  // An `if` or a `match` that takes several lines anyway starts on the line that is open.
  bool hugs(Run piece, std::size_t column) const {
    return words_.is(piece.first + 1, {"if", "match"}) && !page_.fits_at(column, piece) &&
           page_.fits({piece.first, std::min(words_.end_of_head({piece.first + 2, piece.last}) + 1,
                                             piece.last)});
  }

  // A run with no joint of its own is broken inside its brackets.
  void brackets(Run run, std::size_t tail) {
    const std::size_t indent = page_.indent();
    Content content = Content::Expression;
    for (std::size_t at = run.first; at < run.last;) {
      const std::size_t closer = std::min(words_[at].partner, run.last - 1);
      if (words_.is(at, {"if", "match"})) {
        content = words_.is(at, {"if"}) ? Content::Expression : Content::List;
        const std::size_t brace = words_.end_of_head({at + 1, run.last});
        page_.put(at);
        expression({at + 1, brace}, kBraceWidth);
        at = brace;
      } else if (closer == at) {
        page_.put(at++);
      } else if (words_.is(at, {"{"}) && !words_.opens_literal(at)) {
        braces(at, indent, content);
        at = closer + 1;
      } else {
        enclosed(at, indent, width_to_next_opener({closer, run.last}, tail));
        at = closer + 1;
      }
    }
  }

  std::size_t width_to_next_opener(Run rest, std::size_t tail) const {
    std::size_t width = 0;
    for (std::size_t at = rest.first; at < rest.last; ++at) {
      width += words_[at].text.size() + (words_[at].follows_space ? 1 : 0);
      if (words_[at].partner != at) return width;
    }
    return width + tail;
  }

  void enclosed(std::size_t opener, std::size_t indent, std::size_t tail) {
    const Run run = inside(opener);
    page_.put(opener);
    bool breaks = false;
    if (!page_.fits(run, tail) && !run.empty()) {
      const Run first = pieces_of(run).front();
      const std::size_t after = first.last == run.last ? tail : 0;
      breaks = words_[run.first].starts_line ||
               (!page_.fits(first, after) && page_.fits_at(indent + kIndentStep, first, after));
    }
    if (breaks) page_.break_line(indent + kIndentStep);
    expression(run, tail, breaks);
    if (breaks && words_[run.last].starts_line) page_.break_line(indent);
    page_.put(run.last);
  }

  Words words_;
  Page page_;
};

}  // namespace
}  // namespace b17::infix

namespace b17 {

std::string lay_out_infix(std::string_view text, InfixPart part, std::size_t indent) {
  return infix::Layout(text, indent).run(part);
}

std::string infix_module_text(const build::Node& module) {
  infix::Writer header;
  header.header(module);
  infix::Writer items;
  items.items(infix::children_from(module, 3), "\n\n");
  return lay_out_infix(std::move(header).text() + "\n\n" + std::move(items).text(),
                       InfixPart::Items) +
         '\n';
}

}  // namespace b17
