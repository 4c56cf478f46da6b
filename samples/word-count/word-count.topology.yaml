isobar: 1

parameters:
  input: forecast.csv
  output: word-counts.jsonl

components:
  lines:
    type: file-source
    properties:
      path: "${input}"
      fields:
        - {name: line, type: string}
  split:
    type: script-bolt
    executors: 2
    inputs:
      - {from: lines, grouping: shuffle}
    properties:
      script: split.py
      streams:
        - {name: default, fields: "word: string"}
  count:
    type: count
    executors: 2
    inputs:
      - {from: split, grouping: fields, fields: [word]}
    properties:
      key: [word]
  output:
    type: file-sink
    inputs:
      - {from: count, grouping: shuffle}
    properties:
      path: "${output}"

layout:
  lines: {x: 40, y: 80}
  split: {x: 360, y: 80}
  count: {x: 680, y: 80}
  output: {x: 1000, y: 80}
