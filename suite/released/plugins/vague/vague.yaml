extends: default
stages: [{use: build/vague.so}]
