version: 1
level: L3
modules:
  - name: words
  - name: ranking
  - name: wordfreq
