version: 2
modules:
  - name: lists
  - name: cidr
  - name: blocks
  - name: block_laws
  - name: supernet_laws
  - name: coverage_laws
  - name: survivor_laws
  - name: absorption_laws
  - name: order_laws
