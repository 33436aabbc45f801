version: 2
subset: 2
modules:
  - name: greeting
  - name: main
