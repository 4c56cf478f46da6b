isobar: 1

parameters:
  input: flights.csv
  output: worst-airports.jsonl

components:
  flights:
    type: file-source
    executors: 2
    properties:
      path: "${input}"
      fields:
        - {name: date, type: timestamp}
        - {name: delay, type: double}
        - {name: origin, type: string}
  late:
    type: filter
    inputs:
      - {from: flights, grouping: shuffle}
    properties:
      condition: delay > 15
  airports:
    type: file-source
    properties:
      path: airports.csv
      fields:
        - {name: iata, type: string}
        - {name: name, type: string}
  as-origin:
    type: select
    inputs:
      - {from: airports, grouping: shuffle}
    properties:
      fields:
        - {field: iata, as: origin}
        - {field: name, as: airport}
  join:
    type: join
    executors: 2
    inputs:
      - {from: late, grouping: fields, fields: [origin]}
      - {from: as-origin, grouping: fields, fields: [origin]}
    properties:
      key: [origin]
      unmatched: first
      window: ""
  per-day:
    type: aggregate
    executors: 3
    inputs:
      - {from: join, grouping: fields, fields: [origin, airport]}
    properties:
      key: [origin, airport]
      figures:
        - {name: late}
        - {name: worst_delay, function: max, of: delay}
      window: 1d
      time: date
  top-3:
    type: top
    inputs:
      - {from: per-day, grouping: shuffle}
    properties:
      by: late
      n: 3
      window: 1d
      time: window_start
  output:
    type: file-sink
    inputs:
      - {from: top-3, grouping: shuffle}
    properties:
      path: "${output}"

layout:
  flights: {x: 40, y: 80}
  late: {x: 360, y: 80}
  airports: {x: 40, y: 280}
  as-origin: {x: 360, y: 280}
  join: {x: 680, y: 180}
  per-day: {x: 1000, y: 180}
  top-3: {x: 1320, y: 180}
  output: {x: 1640, y: 180}
