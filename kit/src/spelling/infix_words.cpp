#include "spelling/infix_words.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "b17/kit/infix_text.hpp"
#include "spelling/infix_tokens.hpp"

namespace b17::infix {
namespace {

// Tells the angle brackets of types from comparisons. A type follows `:` or `->`, and type
// parameters follow the name of an item.
class AngleTracker {
 public:
  bool is_open() const { return angles_ > 0; }

  // Whether the token is a part of type arguments that would otherwise be an operator.
  bool take(std::string_view token) {
    const bool is_angle =
        (token == "<" && may_open_) || (is_open() && (token == ">" || token == "+"));
    if (is_angle && token != "+") angles_ += token == "<" ? 1 : -1;
    const bool is_name = is_word_character(token.front()) && !is_keyword(token);
    // A name that follows a whole type starts a clause.
    if (is_name && is_after_type_) is_in_type_ = false;
    is_after_type_ = is_name || is_closer(token) || (is_angle && token == ">");
    may_open_ = is_name && is_in_type_;
    if (token == "{" || token == "}") braces_ += token == "{" ? 1 : -1;
    const bool starts_item = is_item_word(std::exchange(before_, token), token) && braces_ == 0;
    if (token == ":" || token == "->" || starts_item) {
      is_after_type_ = false;
      is_in_type_ = true;
      brackets_ = is_open() ? brackets_ : 0;
    } else if (token == "(" || token == "[") {
      ++brackets_;
    } else if (token == ")" || token == "]") {
      is_in_type_ = is_in_type_ && --brackets_ >= 0;
    } else if (!is_name && !is_angle && token != "&" && token != "mut" && token != ".") {
      is_in_type_ = is_in_type_ && token == "," && (is_open() || brackets_ > 0);
    }
    return is_angle;
  }

 private:
  bool is_in_type_ = false;
  bool is_after_type_ = false;
  bool may_open_ = false;
  std::string_view before_;
  int braces_ = 0;
  int angles_ = 0;
  int brackets_ = 0;
};

std::string joined(const Words& words, Run run) {
  std::string line;
  for (std::size_t at = run.first; at < run.last; ++at) {
    if (at > run.first && words[at].follows_space) line += ' ';
    line += words[at].text;
  }
  return line;
}

}  // namespace

Words::Words(std::string_view text) {
  read(text);
  pair_brackets();
  space();
}

void Words::read(std::string_view text) {
  AngleTracker angles;
  Word next;
  const char* previous_end = text.data();
  for (std::string_view token : scan(text)) {
    const auto newlines = std::count(previous_end, token.begin(), '\n');
    previous_end = token.end();
    if (is_comment(token)) {
      if (newlines == 0 && !words_.empty() && next.above.empty()) {
        words_.back().beside.push_back(token);
      } else {
        next.above.push_back({token, newlines > 1});
      }
      continue;
    }
    next.starts_line = newlines > 0;
    next.follows_blank_line = newlines > 1;
    while (!token.empty()) {
      next.text = angles.is_open() && token.front() == '>' ? token.substr(0, 1) : token;
      token.remove_prefix(next.text.size());
      next.is_in_type = angles.take(next.text);
      words_.push_back(std::exchange(next, {}));
    }
  }
  words_.push_back(std::move(next));
}

void Words::pair_brackets() {
  std::vector<std::size_t> open;
  for (std::size_t at = 0; at < words_.size(); ++at) {
    Word& word = words_[at];
    word.partner = at;
    word.is_in_sequence = !open.empty() && is(open.back(), {"["});
    if (is_opener(word.text) || (word.is_in_type && word.text == "<")) open.push_back(at);
    if (!open.empty() && (is_closer(word.text) || (word.is_in_type && word.text == ">"))) {
      words_[open.back()].partner = at;
      open.pop_back();
    }
  }
}

void Words::space() {
  for (std::size_t at = 0; at < all().last; ++at) {
    const bool starts_arm = at > 0 && is(at - 1, {"}"}) && is(at + 2, {"=>"});
    words_[at].is_prefix =
        is(at, {"-", "!", "~", "&", "&&"}) && (at == 0 || !ends_operand(at - 1) || starts_arm);
    words_[at].follows_space = at > 0 && needs_space(at);
  }
  for (std::size_t at = 0; at < all().last; ++at) {
    if (opens_literal(at)) words_[words_[at].partner].follows_space = false;
  }
}

bool Words::needs_space(std::size_t index) const {
  const Word& before = words_[index - 1];
  const Word& word = words_[index];
  if (before.is_prefix) {
    // Closing these up would make another token.
    const bool stands_apart = before.text.end() != word.text.begin();
    return before.text.back() == word.text.front()
               ? before.text != "!" && before.text != "~"
               : before.text == "-" && is_decimal(word.text.front()) && stands_apart;
  }
  if (is(index - 1, {"(", "[", ".", "..", "..="}) || opens_literal(index - 1)) return false;
  if (is(index, {")", "]", ",", ";", ".", "?", ":", "..", "..="}) || opens_literal(index))
    return false;
  if ((word.is_in_type && word.text != "+") || (before.is_in_type && before.text == "<"))
    return false;
  if (is(index, {"(", "["})) return !ends_operand(index - 1) || before.text == "}";
  return before.text != "{" || word.text != "}";
}

bool Words::is(std::size_t index, std::initializer_list<std::string_view> texts) const {
  return index < words_.size() && std::ranges::find(texts, words_[index].text) != texts.end();
}

bool Words::ends_operand(std::size_t index) const {
  const std::string_view text = words_[index].text;
  if (is_closer(text) || is(index, {"?", "true", "false"})) return true;
  if (words_[index].is_in_type) return text == ">";
  if (text.ends_with('"') || text.ends_with('\'')) return true;
  if (!is_word_character(text.back()) || starts_clause(index)) return false;
  return !is_keyword(text) || (index > 0 && is(index - 1, {"."}));
}

bool Words::starts_clause(std::size_t index) const {
  if (index == 0 || is(index - 1, {"."})) return false;
  if (is(index, {"requires", "ensures", "decreases", "invariant"})) return true;
  // These may be names too.
  if (!is(index, {"panics", "cost", "effects", "purpose", "invariants", "failures"})) return false;
  const std::string_view next = words_[index + 1].text;
  if (is(index - 1, {","}))
    return !next.empty() && is_word_character(next.front()) && !is_keyword(next);
  return ends_operand(index - 1) &&
         !is_item_word(index > 1 ? words_[index - 2].text : "", words_[index - 1].text);
}

bool Words::opens_literal(std::size_t index) const {
  if (index == 0 || !is(index, {"{"}) || !is(index - 1, {"iset", "map"})) return false;
  if (index > 1 && is(index - 2, {".", "def", "data"})) return false;
  // After a variable of that name the braces are a block, and no expression goes on after them.
  const std::size_t closer = words_[index].partner;
  const std::string_view next = words_[closer + 1].text;
  if (is(closer - 1, {";"}) || next == "(") return false;
  if (next == "for") return words_[index].is_in_sequence;
  return next.empty() || !is_word_character(next.front()) ||
         is(closer + 1, {"in", "is", "as", "as%", "by", "requires", "ensures", "decreases",
                         "invariant", "panics", "cost", "effects"});
}

std::size_t Words::skip(std::size_t index) const {
  if (!is(index, {"if", "match"})) return words_[index].partner + 1;
  for (;;) {
    const std::size_t brace = is(index, {"{"}) ? index : end_of_head({index + 1, all().last});
    if (!is(brace, {"{"})) return brace;
    const std::size_t next = words_[brace].partner + 1;
    if (!is(next, {"else"})) return next;
    index = next + 1;
  }
}

std::size_t Words::end_of_head(Run run) const {
  std::size_t at = run.first;
  while (at < run.last && !is(at, {";"}) && (!is(at, {"{"}) || opens_literal(at))) at = skip(at);
  return std::min(at, run.last);
}

std::size_t Words::after_keywords(std::size_t index) const {
  while (is(index, {"ghost", "else"})) ++index;
  return is(index, {"if", "match"}) ? index + 1 : index;
}

std::size_t Words::end_of_unit(Run run) const {
  for (;;) {
    const std::size_t end = end_of_head({after_keywords(run.first), run.last});
    if (end == run.last) return end;
    run.first = words_[end].partner + 1;
    if (!is(run.first, {"else"})) return run.first;
  }
}

}  // namespace b17::infix

namespace b17 {

std::string on_one_line(std::string_view text) {
  const infix::Words words(text);
  return infix::joined(words, words.all());
}

std::string canonical_infix(std::string_view module) {
  const infix::Words words(module);
  std::string text;
  for (infix::Run rest = words.all(); !rest.empty();) {
    const std::size_t end = words.end_of_unit(rest);
    text.append(text.empty() ? "" : "\n").append(infix::joined(words, {rest.first, end}));
    rest.first = end;
  }
  return text;
}

}  // namespace b17
