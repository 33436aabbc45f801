version: 2
modules:
  - name: code_points
  - name: form
  - name: utf8
  - name: utf16
  - name: scheme
  - name: strings
  - name: char_strings
  - name: unit_strings
