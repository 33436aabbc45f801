version: 1
modules:
  - name: pin
  - name: limits
