#include "draft.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

namespace b17::crosscheck_backends {

bool Draft::slip() {
  if (temper_ == Temper::Reckless) return dice.chance(ghost ? 10 : 50);
  if (temper_ == Temper::Careful || slipped_) return false;
  slipped_ = dice.chance(20);
  return slipped_;
}

std::string Draft::fresh_name() {
  static constexpr std::array<std::string_view, 12> kAwkward = {
      "crate", "move", "super", "rt", "usize", "a__b", "std", "mut", "gen", "main", "in", "try"};
  const std::size_t index = names_++;
  if (index < kAwkward.size() && dice.chance(10)) {
    const bool is_reserved = kAwkward[index] == "mut" || kAwkward[index] == "in";
    return fmt::format("{}{}", prelude.is_infix() && is_reserved ? "r#" : "", kAwkward[index]);
  }
  return fmt::format("x{}", index);
}

Local& Draft::declare(Type type, double bound, bool is_mutable) {
  return locals_.emplace_back(Local{fresh_name(), type, bound, is_mutable});
}

std::string Draft::scoped(const std::function<std::string()>& write) {
  const std::size_t outer = locals_.size();
  std::string text = write();
  locals_.resize(outer);
  return text;
}

std::string Draft::repeated(const std::function<std::string()>& write) {
  for (Local& local : locals_) ++local.pinned;
  std::string text = scoped(write);
  for (Local& local : locals_) --local.pinned;
  return text;
}

std::vector<Local*> Draft::readable() {
  std::vector<Local*> found;
  for (Local& local : locals_) {
    if (ghost || (local.live && local.hidden == 0)) found.push_back(&local);
  }
  return found;
}

Local* Draft::pick(const std::function<bool(const Local&)>& wanted) {
  std::vector<Local*> found = readable();
  std::erase_if(found, [&](const Local* local) { return !wanted(*local); });
  if (found.empty()) return nullptr;
  Local* chosen = dice.pick(found);
  mention(*chosen);
  return chosen;
}

void Draft::mention(Local& local) {
  if (prelude.moves(local.type)) mentions_.push_back(local.name);
}

std::vector<std::string> Draft::siblings(std::size_t count,
                                         const std::function<std::string(std::size_t)>& write) {
  std::vector<std::string> parts;
  std::vector<Local*> hidden;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t before = mentions_.size();
    parts.push_back(write(i));
    const auto mentioned = std::span(mentions_).subspan(before);
    for (Local& local : locals_) {
      if (std::ranges::find(mentioned, local.name) == mentioned.end()) continue;
      ++local.hidden;
      hidden.push_back(&local);
    }
  }
  for (Local* local : hidden) --local->hidden;
  return parts;
}

Draft::Liveness Draft::liveness() const {
  Liveness live;
  for (const Local& local : locals_) live.push_back(local.live);
  return live;
}

void Draft::restore(const Liveness& liveness) {
  for (std::size_t i = 0; i < liveness.size(); ++i) locals_[i].live = liveness[i];
}

std::string form(std::string_view head, const std::vector<std::string>& parts) {
  std::string text = fmt::format("({}", head);
  for (const std::string& part : parts) {
    if (!part.empty()) text.append(" ").append(part);
  }
  return text + ')';
}

std::string all_of(const std::vector<std::string>& conditions) {
  std::string text = conditions.front();
  for (std::size_t i = 1; i < conditions.size(); ++i) text = form("and", {text, conditions[i]});
  return text;
}

std::string is_small(std::string_view number) {
  return fmt::format("(and (<= -{0:.0f} {1}) (<= {1} {0:.0f}))", kSmall, number);
}

std::string binding(std::string_view name, Type type) {
  return fmt::format("({} {})", name, print(type));
}

}  // namespace b17::crosscheck_backends
