isobar: 1

parameters:
  records: ""
  start: ""
  output: anomalies.jsonl

components:
  thermometers:
    type: generator
    properties:
      fields:
        - {name: time, kind: time}
        - {name: machine, values: 1..10, in-bursts: "7, 3"}
        - {name: celsius, kind: decimal, values: 55..70, in-bursts: 105}
      records: "${records}"
      start: "${start}"
      burst-every: 15s
      burst-factor: 1.5
  heat:
    type: aggregate
    inputs:
      - {from: thermometers, grouping: fields, fields: [machine]}
    properties:
      key: [machine]
      figures:
        - {name: mean_celsius, function: mean, of: celsius}
      window: 5s
      time: time
      lateness: 1s
  accelerometers:
    type: generator
    properties:
      fields:
        - {name: time, kind: time}
        - {name: machine, values: 1..10, in-bursts: "7, 5"}
        - {name: mm_per_s, kind: decimal, values: 0.5..4, in-bursts: 12}
      records: "${records}"
      seed: 2
      start: "${start}"
      burst-every: 15s
      burst-factor: 1.5
  vibration:
    type: aggregate
    inputs:
      - {from: accelerometers, grouping: fields, fields: [machine]}
    properties:
      key: [machine]
      figures:
        - {name: peak_mm_per_s, function: max, of: mm_per_s}
      window: 5s
      time: time
      lateness: 1s
  join:
    type: join
    executors: 2
    inputs:
      - {from: heat, grouping: fields, fields: [machine]}
      - {from: vibration, grouping: fields, fields: [machine]}
    properties:
      key: [machine]
      window: 5s
      time: window_start
  hot-and-shaking:
    type: filter
    inputs:
      - {from: join, grouping: shuffle}
    properties:
      condition: "mean_celsius > 80 && peak_mm_per_s > 7"
  anomalies:
    type: file-sink
    inputs:
      - {from: hot-and-shaking, grouping: shuffle}
    properties:
      path: "${output}"

layout:
  thermometers: {x: 40, y: 80}
  heat: {x: 360, y: 80}
  accelerometers: {x: 40, y: 280}
  vibration: {x: 360, y: 280}
  join: {x: 680, y: 180}
  hot-and-shaking: {x: 1000, y: 180}
  anomalies: {x: 1320, y: 180}
