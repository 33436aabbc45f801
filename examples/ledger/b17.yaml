version: 1
level: L3
modules:
  - name: money
  - name: access
  - name: transfer
    uses: [money]
  - name: orders
    uses: [access]
  - name: ledger
    uses: [transfer, orders]
