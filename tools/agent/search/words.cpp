// The search by words, in the names, comments and contracts of public items. It only parses, so it
// serves a module that is half written.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "b17/kit/roles/documenter.hpp"
#include "b17/support/text.hpp"
#include "b17/views.hpp"
#include "notation.hpp"
#include "search/methods.hpp"

namespace b17::agent {
namespace {

constexpr std::size_t kMostShown = 8;
constexpr std::size_t kMostWords = 16;
constexpr std::size_t kShortestStem = 3;

// `sorts`, `sorted` and `sorting` are all `sort`, and `divide` and `divides` both `divid`.
std::string stem(std::string word) {
  for (const std::string_view ending : {"ing", "ed", "es", "s", "e"}) {
    if (word.size() < kShortestStem + ending.size() || !word.ends_with(ending)) continue;
    word.resize(word.size() - ending.size());
    break;
  }
  return word;
}

std::set<std::string> stems_of(std::string_view text) {
  std::string letters(text);
  for (char& letter : letters) {
    const auto byte = static_cast<unsigned char>(letter);
    letter = std::isalnum(byte) != 0 ? static_cast<char>(std::tolower(byte)) : ' ';
  }
  std::set<std::string> stems;
  for (std::string& word : split(letters, ' ')) stems.insert(stem(std::move(word)));
  return stems;
}

using Weights = std::map<std::string, int>;  // by word

// A word counts once, for the most telling place that has it.
Weights words_found(const std::set<std::string>& words, const ModuleDoc& module,
                    const ItemDoc& item) {
  const std::set<std::string> name = stems_of(item.name);
  const std::vector<std::pair<std::set<std::string>, int>> places{
      {{item.name}, 10},           {name, name.size() == 1 ? 9 : 7}, {stems_of(module.name), 6},
      {stems_of(item.comment), 6}, {stems_of(module.purpose), 2},    {stems_of(item.contract), 2}};
  Weights found;
  for (const std::string& word : words) {
    const auto place =
        std::ranges::find_if(places, [&](const auto& each) { return each.first.contains(word); });
    if (place != places.end()) found.emplace(word, place->second);
  }
  return found;
}

std::set<std::string> telling_words(std::string_view query) {
  std::set<std::string> words = stems_of(query);
  for (const std::string& common : stems_of("a an and by for from in is of the to with")) {
    words.erase(common);
  }
  if (!words.empty() && words.size() <= kMostWords) return words;
  throw UsageError(
      fmt::format("a query is a wanted spec or lemma, or from 1 to {} words such as `sort stable`",
                  kMostWords));
}

class WordSearch {
 public:
  explicit WordSearch(std::set<std::string> words) : words_(std::move(words)) {}

  // Names will be given as this module would write them.
  void look_from(const Tree& file) {
    qualifiers_[module_path(file)] = "";
    for (const Term use : view::uses_of(file.root())) {
      qualifiers_[used_path(use)] = fmt::format("{}.", view::Use(use).alias.text());
    }
  }

  void add(const ModuleDoc& module, bool is_flat) {
    const auto qualifier = qualifiers_.find(module.name);
    const bool is_used = qualifier != qualifiers_.end();
    for (const ItemDoc& item : module.items) {
      Weights found = words_found(words_, module, item);
      if (found.empty()) continue;
      for (const auto& entry : found) ++frequencies_[entry.first];
      json::object match{{"name", is_used ? qualifier->second + item.name : item.name}};
      if (!is_used && !is_flat) {
        match["name"] = name_once_used(module.name, item.name);
        match["use"] = use_line(module.name);
      }
      if (!item.comment.empty()) match["comment"] = item.comment;
      match["contract"] = item.contract;
      if (item.is_extern) match["assumed"] = true;
      matches_.emplace_back(std::move(found), std::move(match));
    }
  }

  json::object answer(std::string_view query) const {
    std::multimap<double, const json::object*, std::greater<>> ranked;
    for (const auto& [found, match] : matches_) {
      // A word that few items have tells more.
      double score = 0;
      for (const auto& [word, weight] : found)
        score += weight / std::log(2 + frequencies_.at(word));
      ranked.emplace(score, &match);
    }
    json::array best;
    for (const auto& entry : ranked) {
      if (best.size() < kMostShown) best.push_back(*entry.second);
    }
    return {{"query", query}, {"candidates", best}, {"more", matches_.size() - best.size()}};
  }

 private:
  std::set<std::string> words_;
  std::map<std::string, std::string> qualifiers_;  // by path
  std::vector<std::pair<Weights, json::object>> matches_;
  std::map<std::string, int> frequencies_;  // how many items have each word
};

}  // namespace

json::object match_words(const Session& session, const Input& input, std::string_view words) {
  WordSearch found(telling_words(words));
  const auto& documenter = session.pipeline.get<Documenter>();
  const std::vector<Target> targets = session.targets(input);
  const Target& last = targets.back();
  const Subset subset = last.subset.value_or(session.pipeline.subset());
  const bool is_flat = subset != Subset::Two && !is_infix(*last.source);

  std::set<SourcePtr> seen;
  for (const Target& target : targets) {
    const TreePtr tree = session.pipeline.get<Parser>().parse(target.source, subset).tree;
    if (tree && targets.size() == 1) found.look_from(*tree);
    if (tree && seen.insert(target.source).second)
      found.add(documenter.read(target.source), is_flat);
    for (const SourcePtr& used : target.uses) {
      if (seen.insert(used).second) found.add(documenter.read(used), is_flat);
    }
  }
  if (!is_flat) {
    for (const ModuleDoc& module : documenter.library()) found.add(module, is_flat);
  }
  return found.answer(words);
}

}  // namespace b17::agent
