// Pipeline files, the loader, and the guards around rewriters.
#include "b17/pipeline.hpp"

#include <fmt/format.h>

#include <cstring>
#include <functional>

#include "b17/fixture.hpp"
#include "b17/plugin.hpp"
#include "b17/support/json.hpp"

namespace b17::testing {
namespace {

class Pipelines : public InFolder {
 protected:
  std::string refusal(std::string_view yaml) const {
    folder.write("p.yaml", yaml);
    return complaint(b17c("pipeline --pipeline p.yaml"));
  }

  // `name=plugin{options}` for each stage.
  std::vector<std::string> stages(std::string_view yaml) const {
    folder.write("p.yaml", yaml);
    const ProcessResult shown = b17c("pipeline --json --pipeline p.yaml");
    EXPECT_EQ(shown.err, "");
    const json::value plan = parse_json(shown.out, "pipeline");
    std::vector<std::string> lines;
    for (const json::value& stage : plan.at("stages").as_array()) {
      lines.push_back(fmt::format("{}={}{}", stage.at("name").as_string().c_str(),
                                  stage.at("plugin").as_string().c_str(),
                                  one_line_json(stage.at("with"))));
    }
    return lines;
  }
};

TEST_F(Pipelines, EachMistakeNamesFileLineAndFix) {
  const std::vector<std::array<std::string, 3>> mistakes{
      {"subset: 1\nstgaes: []", "p.yaml:2: unknown key `stgaes`", "did you mean `stages`?"},
      {"stages:\n- {use: ./tools.so, whith: {}}", "p.yaml:2: unknown key", "`with`"},
      {"stages:\n- use: ./tools.so\n  with:\n    color: red", "p.yaml:4: unknown key", "`colour`"},
      {"stages:\n- use: ./tools.so\n  with: {size: 10}", "p.yaml:3: `size`", "from 0 to 9"},
      {"stages:\n\n- {use: parsr}", "p.yaml:3: no plugin is called", "did you mean `parser`?"},
      {"stages: [{use: ./gone.so}]", "p.yaml:1: there is no plugin at", "build it"},
      {"stages:\n- {use: ./replacer.so}", "p.yaml:2: the stage `replacer`", "`{use: checker}`"},
      {"stages: [{use: ./tools.yaml}]", "p.yaml:1:", "is not a b17c plugin"},
      {"stages: [parser]", "p.yaml:1:", "{use: PLUGIN}"},
      {"stages: [{as: x}]", "p.yaml:1:", "needs `use: PLUGIN`"},
      {"stages:\n- {use: parser}\n- {use: parser}", "p.yaml:3: two stages", "`as`"},
      {"extends: defualt", "p.yaml:1: no pipeline is called", "did you mean `default`?"},
      {"\nextends: ./p.yaml", "p.yaml:2: `extends` goes in a circle", "delete one"},
      {"extends: tools.yaml\nremove: [tols]", "p.yaml:2:", "did you mean `tools`?"},
      {"plugin_path: [nowhere]", "p.yaml:1: there is no folder", "relative to"},
      {"subset: 3", "p.yaml:1: `subset`", "`1` or `2`"},
      {"version: 2", "p.yaml:1:", "newer b17c"},
      {"subset: 0\nsubset: 1", "p.yaml:2:", "already on line 1"},
      {"subset: 0\n---\nsubset: 1", "p.yaml:3:", "second YAML document"},
      {"subset: 0\nstages: [{use: parser", "p.yaml:2: not valid YAML", "brackets"},
      {"```yaml\nsubset: 0\n```", "p.yaml:1:", "Markdown fence"},
      {"stages:\n\u00a0 - use: parser", "p.yaml:2:", "no-break space"},
      {",", "p.yaml:1: not valid YAML", "stray comma"},
      {"stages: &a [*a]", "p.yaml:1:", "alias holds itself"},
      {"stages: " + std::string(100, '[') + std::string(100, ']'), "p.yaml:1:", "64 deep"},
  };
  for (const auto& [yaml, where, fix] : mistakes) {
    EXPECT_THAT(refusal(yaml), AllOf(HasSubstr(where), HasSubstr(fix))) << yaml;
  }
}

TEST_F(Pipelines, AliasesCannotBlowUp) {
  std::string yaml = "a0: &a0 [x, x]\n";
  for (int i = 1; i < 50; ++i) yaml += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", i, i - 1);
  EXPECT_THAT(refusal(yaml), HasSubstr("at most 100000 values"));
}

// The parser needs this stage, so a pipeline that doesn't name it gets it.
constexpr const char* kImplied = "parser-infix=parser-infix{}";

TEST_F(Pipelines, LayersMergeReplaceAndRemove) {
  folder.write("sub/base.yaml",
               "stages:\n- {use: ../tools.so, as: a, with: {size: 1, colour: red}}\n"
               "- {use: parser}\n");
  const auto layered = [&](const std::string& yaml) {
    return stages("extends: sub/base.yaml\n" + yaml);
  };
  EXPECT_THAT(layered("stages: [{use: ./tools.so, as: a, with: {size: 2}}]"),
              ElementsAre(R"(a=tools{"colour":"red","size":"2"})", kImplied, "parser=parser{}"));
  EXPECT_THAT(layered("stages: [{use: ./tools.so, with: {colour: null}}]"),
              ElementsAre(R"(a=tools{"size":"1"})", kImplied, "parser=parser{}"));
  EXPECT_THAT(layered("stages: [{use: parser, as: a}]"),
              ElementsAre(kImplied, "a=parser{}", "parser=parser{}"));
  EXPECT_THAT(layered("remove: [a]\nplugin_path: .\nstages: [{use: tools}]"),
              ElementsAre(kImplied, "parser=parser{}", "tools=tools{}"));
}

TEST_F(Pipelines, OptionalStagesAreLeftOutWithAReason) {
  EXPECT_THAT(stages("stages: [{use: gone, optional: true}, {use: ./replacer.so, optional: true}]"),
              IsEmpty());
  EXPECT_THAT(b17c("pipeline --pipeline p.yaml").out,
              AllOf(HasSubstr("its plugin is absent"), HasSubstr("role `checker`")));
}

TEST_F(Pipelines, ReadsAFileAsWindowsSavesIt) {
  EXPECT_THAT(stages("\xEF\xBB\xBFstages:\r\n  - use: parser\r\n\r\n"),
              ElementsAre(kImplied, "parser=parser{}"));
  EXPECT_THAT(stages("# Old Mac line ends.\rstages:\r  - use: parser\r"),
              ElementsAre(kImplied, "parser=parser{}"));
}

TEST_F(Pipelines, NothingIsPickedUpFromTheCurrentFolder) {
  folder.write("default.yaml", "broken: [");
  folder.write("config/default.yaml", "broken: [");
  EXPECT_EQ(b17c("--help").exit_code, 0);
  EXPECT_THAT(complaint(b17c("--pipeline tools echo x")), HasSubstr("no pipeline is called"));
  EXPECT_THAT(refusal("stages: [{use: tools}]"), HasSubstr("no plugin is called `tools`"));
}

TEST_F(Pipelines, AMissingCommandSaysWhatToAddOrInstall) {
  EXPECT_THAT(complaint(with_tools("fmt x")), HasSubstr("add `{use: parser}`"));
  folder.write("extra.unbuilt", "libextra-dev\nextra thing\n");
  EXPECT_THAT(refusal("plugin_path: .\nstages: [{use: extra}]"), HasSubstr("libextra-dev"));
  folder.write("p.yaml", "plugin_path: .");
  EXPECT_THAT(complaint(b17c("--pipeline p.yaml extra thing")), HasSubstr("needs libextra-dev"));
}

TEST_F(Pipelines, EveryShippedPipelineOpens) {
  for (const std::string& name : stems_in(data_path("config"), ".yaml")) {
    EXPECT_EQ(refusal_of([&] { const Pipeline pipeline(name); }), "(accepted)") << name;
  }
  EXPECT_EQ(Pipeline("b17-0").subset(), Subset::Zero);
}

class Loader : public InFolder {
 protected:
  // As if it had been built against another kit.
  void alter_manifest(const std::function<void(Manifest&)>& alter) const {
    std::string bytes = read_file(test_plugin_path("kernel-tools"));
    char* at = bytes.data() + bytes.find(B17_ABI);
    Manifest manifest;
    std::memcpy(&manifest, at, sizeof manifest);
    alter(manifest);
    std::memcpy(at, &manifest, sizeof manifest);
    folder.write("tools.so", bytes);
  }

  ProcessResult marked(const std::string& command) const {
    return run_process({.command = {host_path(), "--pipeline", "tools.yaml", command, "x"},
                        .folder = folder.path(),
                        .environment = {{"B17_TEST_MARK", folder / "mark"}}});
  }
  bool ran_plugin_code() const { return std::filesystem::exists(folder / "mark"); }
};

TEST_F(Loader, RefusesAnotherKitBeforeRunningAnyOfItsCode) {
  const std::vector<std::pair<std::function<void(Manifest&)>, std::string>> changes{
      {[](Manifest& m) { m.interfaces[0] = {6, 2, 0}; }, "version 2.0 of interface 6"},
      {[](Manifest& m) { m.interfaces[0] = {6, 0, 2}; }, "version 0.2 of interface 6"},
      {[](Manifest& m) { m.interfaces[4].minor = 99; }, ".99 of interface 5"},
      {[](Manifest& m) { m.abi[0] = 'X'; }, "the ABI `Xtanium"},
      {[](Manifest& m) { m.headers[0] = 'X'; }, "built with other headers"},
  };
  for (const auto& [change, expected] : changes) {
    alter_manifest(change);
    EXPECT_THAT(complaint(marked("echo")),
                AllOf(HasSubstr("tools.yaml:1:"), HasSubstr(expected), HasSubstr("rebuild")));
    EXPECT_FALSE(ran_plugin_code());
  }
}

TEST_F(Loader, LoadsOnlyOnUse) {
  EXPECT_EQ(marked("merge").exit_code, 2);
  EXPECT_FALSE(ran_plugin_code());
  EXPECT_EQ(marked("echo").exit_code, 0);
  EXPECT_TRUE(ran_plugin_code());
}

TEST_F(Loader, RefusesABrokenPromiseAndACutFile) {
  alter_manifest([](Manifest& manifest) { manifest.provides[0] = 'X'; });
  EXPECT_THAT(complaint(marked("echo")), HasSubstr("lists the role `Xreeter`"));
  folder.write("tools.so", read_file(folder / "tools.so").substr(0, 5000));
  EXPECT_THAT(complaint(marked("echo")), HasSubstr("not a b17c plugin"));
}

TEST_F(Loader, CheckLoadsNoSolver) {
  const ProcessResult result =
      run_process({.command = {host_path(), "check", folder.write("m.b17", module_text(""))},
                   .environment = {{"LD_DEBUG", "files"}}});
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_THAT(result.err, AllOf(HasSubstr("checker.so"), Not(HasSubstr("libz3")),
                                Not(HasSubstr("libcvc5")), Not(HasSubstr("verifier.so"))));
}

class Rewriting : public InFolder {
 protected:
  static constexpr std::string_view kLemma =
      "(lemma same (params (x int)) (ensures (== x x)) (body))";
  static constexpr std::string_view kDef = "(def one (body (return 1)))";

  static constexpr std::string_view kOthers = R"(
    (data verdict () (granted) (denied))
    (spec open (params (x i64)) (returns) (effects))
    (spec pick (params (a i64) (b i64)) (returns (r i64)) (effects))
    (def pick (body (let c i64 a) (let d i64 b)
      (while false (decreases 0) (assert true)) (if (< a b) (return c) (block)) (return 7))))";

  Checked rewrite(std::string_view from, std::string_view to) const {
    Pipeline pipeline(folder.write(
        "p.yaml", fmt::format("stages: [{{use: parser}}, {{use: checker}},\n"
                              "  {{use: ./replacer.so, with: {{from: '{}', to: '{}'}}}}]",
                              from, to)));
    return rewrite_module(
        pipeline,
        load_items(fmt::format("(spec one (params) (returns (r i64)) (ensures (== r 1)) (effects))"
                               "\n{}\n{}\n{}",
                               kDef, kLemma, kOthers)));
  }
  std::string blame(std::string_view from, std::string_view to) const {
    return refusal_of<Fault>([&] { rewrite(from, to); });
  }
};

TEST_F(Rewriting, AChangeToAProofIsChecked) {
  const Checked checked = rewrite("(return 1)", "(assert true) (return 1)");
  ASSERT_TRUE(checked.module);
  EXPECT_THAT(print(checked.module->find("one")->def), HasSubstr("(assert true)"));
}

TEST_F(Rewriting, AMisdeedIsAFaultThatNamesTheStage) {
  EXPECT_THAT(blame("(== r 1)", "true"), HasSubstr("`replacer` changed the spec hash of `one`"));
  EXPECT_THAT(blame("(== x x)", "true"), HasSubstr("changed the spec hash of `same`"));
  EXPECT_THAT(blame(kLemma, ""), HasSubstr("dropped `same`"));
  EXPECT_THAT(blame(kDef, ""), HasSubstr("dropped the def of `one`"));
  EXPECT_THAT(blame("(return 1)", "(return true)"), HasSubstr("broke the module (E-TYPE"));
  EXPECT_THAT(blame("(return 1)", "(return 1"), HasSubstr("broke the module (E-PARSE"));
}

TEST_F(Rewriting, WhatRunsMayNotChange) {
  EXPECT_THAT(blame("(return 1)", "(return 2)"),
              HasSubstr("changed the runtime code of `one`, at `(return 2)`"));
  for (const auto& [from, to] :
       {std::pair("(a i64) (b i64)", "(b i64) (a i64)"),
        std::pair("(let c i64 a) (let d i64 b)", "(let d i64 a) (let c i64 b)"),
        std::pair("(while false", "(while true"), std::pair("(assert true)", "(return 3)"),
        std::pair("(return c) (block)", "(block) (return c)"),
        std::pair("(return 7)", "(let e i64 (/ 1 a)) (return 7)")}) {
    EXPECT_THAT(blame(from, to), HasSubstr("changed the runtime code of `pick`")) << to;
  }
  EXPECT_THAT(blame("(granted) (denied)", "(denied) (granted)"),
              HasSubstr("changed the names in the data type `verdict`"));
  EXPECT_THAT(blame("(spec pick", "(def open (body (return))) (spec pick"),
              HasSubstr("added a def of `open`"));
  EXPECT_THAT(blame("(spec pick", "(spec more (params) (returns) (effects)) (spec pick"),
              HasSubstr("added the spec `more`"));
  EXPECT_THAT(blame("(module ", "(module other_"), HasSubstr("renamed the module"));
}

TEST_F(Rewriting, GhostCodeAndNamesOfVariablesMayChange) {
  for (const auto& [from, to] :
       {std::pair("(let d i64 b)", "(let e i64 b) (ghost-let g int e) (block (call same g))"),
        std::pair("(decreases 0) (assert true)", "(invariant true) (decreases 1)"),
        std::pair("(spec pick", "(ghost-fn zero () int (body 0)) (data hint () (h)) (spec pick")}) {
    EXPECT_THAT(rewrite(from, to).module->source()->text, HasSubstr(to));
  }
}

class Targets : public InFolder {};

TEST_F(Targets, AFolderIsItsProgramsInNameOrder) {
  for (const char* name : {"d/b.b17", "d/a/z.b17", "d/.hidden/x.b17", "d/notes.txt", "e/x.txt"}) {
    folder.write(name, "");
  }
  std::filesystem::create_directory_symlink(".", folder / "d/loop");
  const auto targets = find_targets(default_pipeline(), {folder / "d"});
  ASSERT_EQ(targets.size(), 2U);
  EXPECT_EQ(targets[0].source->name, folder / "d/a/z.b17");
  EXPECT_EQ(targets[1].source->name, folder / "d/b.b17");
  EXPECT_THAT(refusal_of([&] { find_targets(default_pipeline(), {folder / "e"}); }),
              HasSubstr("holds no .b17 file"));
  EXPECT_EQ(read_source("/dev/zero")->text.size(), kMaxSourceBytes + 1);
}

}  // namespace
}  // namespace b17::testing
