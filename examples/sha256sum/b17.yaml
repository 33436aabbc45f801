version: 2
modules:
  - name: sha256
  - name: sha256sum
