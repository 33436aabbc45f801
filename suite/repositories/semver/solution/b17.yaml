version: 2
modules:
  - name: lists
  - name: version
  - name: constraint
  - name: order_laws
  - name: prerelease_laws
  - name: clause_laws
  - name: select_laws
