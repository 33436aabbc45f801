// Diagnostics (interface 3): what is wrong, where, and what to do next.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "b17/source.hpp"
#include "b17/terms.hpp"
#include "b17/value.hpp"

namespace b17 {

enum class Severity : std::uint8_t { Error, Warning };

// A typed edit of one item or node. It is refused once its target's hash has moved on.
struct Edit {
  enum class Operation : std::uint8_t { Add, Replace, Delete };

  Operation operation = Operation::Replace;
  std::string target;  // a node ID, with or without its position; Add inserts there
  std::string hash;    // of the target's item, as the edit's author saw it
  std::string text;
  // With Replace, if not empty: only this piece of the target's text, which must occur in it once.
  std::string piece;
};

// An input on which a goal seems not to hold.
struct Counterexample {
  std::vector<std::string> names;  // the parameters, in order
  Values values;
  // Whether a checked run on it ends other than `ok`; nothing if none can run.
  std::optional<bool> reproduced;
  std::string outcome;             // that run's last line
  std::vector<std::string> texts;  // the values in the source's spelling, if that is infix
  // If the run broke a `cost` clause: the steps that it took, and the most that were allowed.
  std::optional<Integer> steps = {};
  std::optional<Integer> bound = {};
};

// What a diagnostic about an unproved goal adds.
struct ProofDetail {
  std::string goal;
  std::string verdict;
  // `refuted` (a run breaks it), `unproved`, `out of budget`, `brittle`, `disputed` or `error`.
  std::string status;
  std::string failing_part;  // the conjunct that fails, where the goal has several
  std::optional<Counterexample> counterexample;
  std::vector<std::string> context;
  std::vector<std::string> dependents;
  std::uint64_t budget_used = 0;
  bool gave_up_early = false;            // the effort was quick, and a full one may prove it
  std::vector<std::string> same_cause;   // other unproved goals that this diagnostic stands for
  std::vector<std::string> not_pursued;  // goals of the item that were left once this one failed
};

struct Diagnostic {
  std::string code;
  Severity severity = Severity::Error;
  SourcePtr source;
  Span span;
  std::string node;  // a node ID or a goal ID
  std::string message;
  std::vector<std::string> notes;   // further facts, a line each
  std::string help;                 // what to do next
  std::vector<Splice> suggestions;  // alternatives that may mend it; nobody has tried them
  std::vector<Edit> repairs;        // edits that were tried and do remove it
  std::optional<ProofDetail> proof;
};
using Diagnostics = std::vector<Diagnostic>;

// An error that points at a node.
Diagnostic diagnostic_at(Term term, std::string code, std::string message, std::string help = {});

bool has_errors(const Diagnostics& diagnostics);
// Stable, so that diagnostics at one place keep their order.
void sort_by_position(Diagnostics& diagnostics);

// The message as people should read it. That of an unproved goal has a fixed form for programs,
// `the POST goal is failed`, which this puts into English; any other is given back as it is.
std::string readable_message(const Diagnostic& diagnostic);

// `FILE:LINE:COL: CODE: MESSAGE`, the source line with a caret, then the details.
std::string print(const Diagnostic& diagnostic);

}  // namespace b17
