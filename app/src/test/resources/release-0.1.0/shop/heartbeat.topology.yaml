isobar: 1

parameters:
  rate: 5
  shop: north

components:
  beats:
    type: generator
    properties:
      fields:
        - {name: number, kind: sequence}
        - {name: till, values: 1..4, skew: 1, in-bursts: 4, hidden: true}
        - {name: text, kind: text, values: "${shop}-{till}"}
      rate: "${rate}"
      seed: 7
      burst-every: 1m
  log:
    type: log-sink
    inputs:
      - {from: beats, grouping: shuffle}

layout:
  beats: {x: 40, y: 80}
  log: {x: 360, y: 80}

notes:
  - {x: 40, y: 240, text: Not shipped in the jar}
