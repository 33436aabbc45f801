// Programs of several modules, and tables of programs with the codes that they get.
#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "b17/support/text.hpp"
#include "b17/testing.hpp"

namespace b17::checker {

// The items start on line 2.
inline SourcePtr babel(std::string_view name, std::string_view items, std::string package = "") {
  return make_source(fmt::format("{}.babel", name),
                     fmt::format("module {} purpose \"p\";\n{}\n", name, items),
                     std::move(package));
}

inline Checked check_program(const SourcePtr& own, const std::vector<SourcePtr>& uses = {}) {
  return check_target(testing::default_pipeline(),
                      {.source = own, .uses = uses, .subset = Subset::Two});
}

inline std::string all_printed(const Checked& checked) {
  std::string text;
  for (const Diagnostic& diagnostic : checked.diagnostics) text += print(diagnostic);
  return text;
}

inline ModulePtr load_program(const SourcePtr& own, const std::vector<SourcePtr>& uses = {}) {
  const Checked checked = check_program(own, uses);
  if (!checked.module) throw std::runtime_error(all_printed(checked));
  return checked.module;
}

struct Labelled {
  std::string items;
  std::string codes;      // with spaces between; none if it passes
  std::string says = {};  // a part of what is printed
};

inline void expect_labels(std::string_view prelude, const std::vector<Labelled>& programs,
                          const std::vector<SourcePtr>& uses = {}) {
  for (const auto& [items, codes, says] : programs) {
    const Checked checked =
        check_program(babel("app", fmt::format("{}\n{}", prelude, items)), uses);
    EXPECT_EQ(join(testing::codes_of(checked.diagnostics), " "), codes) << items << "\n"
                                                                        << all_printed(checked);
    EXPECT_THAT(all_printed(checked), ::testing::HasSubstr(says)) << items;
  }
}

// Takes the first suggestion until the program passes, and gives its items then.
inline std::string repaired(std::string_view items, const std::vector<SourcePtr>& uses = {}) {
  constexpr int kMostRounds = 6;
  SourcePtr source = babel("app", items);
  for (int round = 0; round < kMostRounds; ++round) {
    const Checked checked = check_program(source, uses);
    if (checked.module)
      return std::string(trim(std::string_view(source->text).substr(source->text.find('\n'))));
    const Diagnostic& first = checked.diagnostics.front();
    if (first.suggestions.empty()) return print(first);
    source = make_source(source->name, apply_splice(*source, first.suggestions.front()));
  }
  return "still wrong: " + source->text;
}

}  // namespace b17::checker
