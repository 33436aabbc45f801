// Small problems, and a `lean` stage to put them to.
#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

#include "b17/fixture.hpp"
#include "b17/kit/roles/proof_kernel.hpp"

namespace b17::lean {

// That x <= n gives x < n + `margin`: true if the margin is positive.
inline smt::Query bound_problem(int n, int margin = 1) {
  smt::Query query;
  smt::Formulas& f = query.formulas;
  const smt::Expr x = f.constant(smt::kInt, "x");
  query.assumptions = {f.less_equal(x, f.number(n))};
  query.claim = f.less(x, f.number(n + margin));
  return query;
}

// A list of integers, and a pair of one with a set.
struct Datatypes {
  explicit Datatypes(smt::Formulas& f)
      : list(f.add_sort({.kind = smt::SortKind::Datatype})),
        pair(f.add_sort({.kind = smt::SortKind::Datatype})),
        set(f.array_sort(smt::kInt, smt::kBool)) {
    f.define_constructors(list, {{}, {smt::kInt, list}});
    f.define_constructors(pair, {{list, set}});
  }

  smt::SortId list;
  smt::SortId pair;
  smt::SortId set;
};

class WithStage : public ::testing::Test {
 protected:
  // The `with` of a stage whose Lean is this shell script.
  std::string scripted(const std::string& script) {
    const std::string path = folder.write("lean", "#!/bin/sh\n" + script + "\n");
    std::filesystem::permissions(path, std::filesystem::perms::owner_all);
    return "command: ./lean";
  }

  std::string pipeline_with(const std::string& with) {
    return folder.write(
        "lean.yaml", fmt::format("extends: default\nstages: [{{use: lean, with: {{{}}}}}]", with));
  }

  std::vector<KernelVerdict> check(const std::vector<smt::Query>& problems, const std::string& with,
                                   const KernelOptions& options = {.jobs = 1}) {
    std::vector<const smt::Query*> pointers;
    pointers.reserve(problems.size());
    for (const smt::Query& problem : problems) pointers.push_back(&problem);
    return Pipeline(pipeline_with(with)).get<ProofKernel>().check(pointers, options);
  }

  TemporaryFolder folder;
};

inline std::vector<bool> accepted(const std::vector<KernelVerdict>& verdicts) {
  std::vector<bool> flags;
  flags.reserve(verdicts.size());
  for (const KernelVerdict& verdict : verdicts) flags.push_back(verdict.accepted);
  return flags;
}

}  // namespace b17::lean
