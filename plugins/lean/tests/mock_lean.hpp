// A script in Lean's place, which calls every theorem proved.
#pragma once

#include <string>

namespace b17::lean {

// What it says goes through the shell command `filter`. It keeps its input in `$0.in`, and adds a
// line to `$0.runs`.
inline std::string mock_lean(const std::string& filter = "cat") {
  return R"sh(
[ "$1" = --version ] && exec echo 'Lean (version 4.33.0, a mock)'
echo >>"$0.runs"
# A filter may read the copy at once, so it is whole before any filter starts.
input=$(tee "$0.in")
printf '%s\n' "$input" | awk '
  function say(text) {
    printf "{\"pos\":{\"line\":%d},\"severity\":\"information\",\"data\":\"%s\"}\n", NR, text
  }
  /^#print axioms/ { say("\047" $3 "\047 depends on axioms: [propext, Quot.sound]") }
  /^#print "/ { say("end of the theorems") }' | )sh" +
         filter;
}

}  // namespace b17::lean
