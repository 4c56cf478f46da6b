isobar: 1

parameters:
  input: flights.csv
  output: late-flights.jsonl

components:
  flights:
    type: file-source
    properties:
      path: "${input}"
      fields:
        - {name: date, type: string}
        - {name: delay, type: double}
        - {name: distance, type: double, optional: true}
        - {name: origin, type: string}
        - {name: destination, type: string}
  late:
    type: filter
    inputs:
      - {from: flights, grouping: shuffle}
    properties:
      condition: delay > 15
  count:
    type: count
    executors: 3
    inputs:
      - {from: late, grouping: fields, fields: [origin]}
    properties:
      key: [origin]
  output:
    type: file-sink
    inputs:
      - {from: count, grouping: shuffle}
    properties:
      path: "${output}"

layout:
  flights: {x: 40, y: 80}
  late: {x: 360, y: 80}
  count: {x: 680, y: 80}
  output: {x: 1000, y: 80}
