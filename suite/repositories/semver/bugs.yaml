version: 1
bugs:
  # A release ranks below its pre-releases, as a shorter list would.
  - function: version.compare
    piece: "if ours != theirs {"
    text: "if (ours.0, ours.1, ours.2) != (theirs.0, theirs.1, theirs.2) {"
    law: prerelease_laws.prerelease_lowers
    input: ["version.Version(1, 0, 0, [version.Numeric(1)], [])", "version.Version(1, 0, 0, [], [])"]
  # It is not strict.
  - function: version.lt
    piece: "compare(a, b) is Less"
    text: "compare(a, b) != Greater"
    law: order_laws.lt_irrefl
    input: ["version.Version(1, 2, 3, [], [])"]
  # Build metadata counts.
  - function: version.eq
    piece: "compare(a, b) is Equal"
    text: "a == b"
    law: order_laws.build_ignored
    input:
      - 'version.Version(1, 0, 0, [], ["linux"])'
      - 'version.Version(1, 0, 0, [], ["mac"])'
      - "version.Version(2, 0, 0, [], [])"
  # The version and the bound change places.
  - function: constraint.satisfies
    piece: "v.compare(clause.bound)"
    text: "clause.bound.compare(v)"
    law: clause_laws.satisfies_ge
    input: ["version.Version(1, 0, 0, [], [])", "version.Version(2, 0, 0, [], [])"]
  # The last match wins, as if the candidates were sorted.
  - function: constraint.select
    piece: " && (leader < 0 || candidates[leader].lt(v))"
    text: ""
    law: select_laws.select_maximal
    input:
      - "[]"
      - "[version.Version(2, 0, 0, [], []), version.Version(1, 0, 0, [], [])]"
      - "version.Version(1, 0, 0, [], [])"
