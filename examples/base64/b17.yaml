version: 2
modules:
  - name: codec
  - name: base64
