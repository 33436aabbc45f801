// suite/repositories: each solution proves its task, and the task's laws catch planted bugs.
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <set>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "b17/kit/law_tester.hpp"
#include "b17/options.hpp"
#include "b17/support/json.hpp"
#include "b17/testing.hpp"

namespace b17::suite {
namespace {

namespace fs = std::filesystem;
using ::testing::IsSubsetOf;

constexpr std::array<std::string_view, 4> kRepositories{"unicode", "ipaddress", "semver",
                                                        "prolepticgregorian"};

bool runs_all() { return std::getenv("B17_ALL_REPOSITORIES") != nullptr; }

// The first few, unless all are asked for.
auto sample_of(const auto& all, std::size_t few) {
  return std::span(all.data(), runs_all() ? all.size() : std::min(few, all.size()));
}

std::string path_in(std::string_view repository, std::string_view part) {
  return fs::path(testing::source_path("suite/repositories")) / repository / part;
}

ModulePtr module_of(const Checked& checked) {
  if (!checked.module) throw std::runtime_error(print(checked.diagnostics.at(0)));
  return checked.module;
}

// The items of a project by `MODULE.NAME`, with the modules that own them.
struct Project {
  std::vector<ModulePtr> modules;
  std::map<std::string, const Item*> items;

  explicit Project(const std::string& folder) {
    Pipeline& pipeline = testing::default_pipeline();
    for (const Target& target : find_targets(pipeline, {folder})) {
      const ModulePtr module = module_of(check_target(pipeline, target));
      modules.push_back(module);
      for (const Item* item : module->own_items()) {
        items[std::string(item->module) + "." + std::string(item->short_name)] = item;
      }
    }
  }

  std::set<std::string> names_of(Kind kind) const {
    std::set<std::string> names;
    for (const auto& [name, item] : items) {
      if (item->kind == kind) names.insert(name);
    }
    return names;
  }
};

// The verdict, and then the reason for it.
std::string grade(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "grade");
  const ProcessResult result = testing::run_b17c(arguments);
  if (result.out.empty()) return result.err;
  const json::value graded = parse_json(result.out, "the grade");
  return std::string(graded.at("verdict").as_string()) + ": " +
         std::string(graded.at("reason").as_string());
}

MATCHER_P(has_verdict, verdict, "") { return arg.starts_with(std::string(verdict) + ": "); }

// An entry of `bugs.yaml`: a wrong edit, and arguments for which it makes a law false.
struct Bug {
  std::string function;
  std::string file;
  std::string piece;
  std::string text;
  std::string law;
  std::vector<std::string> input;

  explicit Bug(const Options& entry)
      : function(entry.text("function").value_or("")),
        file(entry.text("file").value_or(function.substr(0, function.find('.')) + ".babel")),
        piece(entry.text("piece").value_or("")),
        text(entry.text("text").value_or("")),
        law(entry.text("law").value_or("")),
        input(entry.list("input").value_or(std::vector<std::string>{})) {
    entry.allow_only({"function", "file", "piece", "text", "law", "input"});
  }

  void plant_in(const std::string& project) const {
    std::string source = read_file(project + "/" + file);
    const std::size_t at = source.find(piece);
    ASSERT_TRUE(at != std::string::npos && at == source.rfind(piece))
        << "`" << piece << "` must occur once in " << file;
    write_atomically(project + "/" + file, source.replace(at, piece.size(), text));
  }

  // Runs the law on the input, with a project's defs.
  Truth law_in(const std::string& project) const {
    const std::size_t dot = law.find('.');
    Pipeline& pipeline = testing::default_pipeline();
    const ModulePtr module =
        module_of(check_path(pipeline, project + "/" + law.substr(0, dot) + ".babel"));
    const std::vector<const Item*> items = module->own_items();
    const auto lemma = std::ranges::find(items, law.substr(dot + 1), &Item::short_name);
    if (lemma == items.end() || (*lemma)->parameters.size() != input.size()) {
      throw std::runtime_error("there is no such law with as many parameters");
    }
    LawTester tester(pipeline, module);
    Values arguments;
    for (const Variable* parameter : (*lemma)->parameters) {
      arguments.push_back(tester.read_argument(*parameter, input[arguments.size()]));
    }
    const LawTester::Result result = tester.test(**lemma, arguments, RunOptions{}.max_steps);
    return result.admitted == Truth::False ? Truth::True : result.holds;
  }
};

class Repository : public ::testing::TestWithParam<std::string_view> {
 protected:
  static std::string path(std::string_view part) { return path_in(GetParam(), part); }

  static std::vector<Bug> bugs() {
    const Options file = Options::read_file(path("bugs.yaml"));
    EXPECT_EQ(file.integer("version", 1, 1), 1);
    const std::vector<Options> entries = file.maps("bugs");
    return {entries.begin(), entries.end()};
  }
};

TEST_P(Repository, ItsSolutionKeepsAllThatTheTaskStates) {
  const Project task(path("task"));
  const Project solution(path("solution"));
  EXPECT_GE(task.names_of(Kind::Lemma).size(), 20U);
  for (const auto& [name, item] : task.items) {
    ASSERT_TRUE(solution.items.contains(name)) << name;
    EXPECT_EQ(solution.items.at(name)->spec_hash, item->spec_hash) << name;
  }
}

TEST_P(Repository, ItsTaskBoundsTheCostOfEachFunctionAndDefinesNone) {
  const Project task(path("task"));
  for (const std::string& name : task.names_of(Kind::Spec)) {
    EXPECT_TRUE(task.items.at(name)->cost) << name;
    EXPECT_FALSE(task.items.at(name)->def) << name;
  }
}

TEST_P(Repository, ItsSolutionIsProved) {
  const ProcessResult result =
      testing::run_b17c({"verify", "--no-cache", "--level", "L3", path("solution")});
  EXPECT_EQ(result.exit_code, 0) << result.out << result.err;
  if (runs_all()) EXPECT_THAT(grade({path("task"), path("solution")}), has_verdict("solved"));
}

TEST_P(Repository, EachFunctionHasAPlantedBug) {
  const Project task(path("task"));
  std::set<std::string> functions;
  std::set<std::string> laws;
  for (const Bug& bug : bugs()) {
    functions.insert(bug.function);
    laws.insert(bug.law);
  }
  EXPECT_EQ(functions, task.names_of(Kind::Spec));
  EXPECT_THAT(laws, IsSubsetOf(task.names_of(Kind::Lemma)));
}

TEST_P(Repository, EachPlantedBugMakesItsLawFalse) {
  const std::vector<Bug> all = bugs();
  for (const Bug& bug : sample_of(all, 6)) {
    SCOPED_TRACE(bug.function + " against " + bug.law);
    const TemporaryFolder buggy;
    fs::copy(path("solution"), buggy.path());
    ASSERT_NO_FATAL_FAILURE(bug.plant_in(buggy.path()));
    EXPECT_EQ(bug.law_in(path("solution")), Truth::True);
    EXPECT_EQ(bug.law_in(buggy.path()), Truth::False);
  }
}

TEST_P(Repository, AgreesWithAnOutsideLibrary) {
  const ProcessResult result =
      run_process({.command = {"python3", "-B", testing::source_path("suite/repositories/compare"),
                               "--b17c", host_path(), "--inputs", runs_all() ? "100000" : "2000",
                               std::string(GetParam())}});
  EXPECT_EQ(result.exit_code, 0) << result.out << result.err;
}

INSTANTIATE_TEST_SUITE_P(Vero, Repository, ::testing::ValuesIn(kRepositories),
                         [](const auto& test) { return std::string(test.param); });

TEST(Repositories, AreNotSolvedByAnEmptySubmission) {
  const TemporaryFolder empty;
  for (const std::string_view name : sample_of(kRepositories, 1)) {
    EXPECT_THAT(grade({path_in(name, "task"), empty.path()}), has_verdict("no_def")) << name;
  }
}

}  // namespace
}  // namespace b17::suite
