version: 1
level: L3
modules:
  - name: resp
  - name: store
  - name: kv
