isobar: 1

parameters:
  scoreboard: ""

components:
  visits:
    type: java-source
    properties:
      class: dev.isobar.benchmarks.drawn.InputSource
      streams:
        - {fields: "user: string"}
      finite: true
      arguments:
        - {value: "${scoreboard}"}
        - {value: RUNNING_COUNT}
        - {name: stream, value: 0}
  count:
    type: count
    executors: 2
    inputs:
      - {from: visits, grouping: fields, fields: [user]}
    properties:
      key: [user]
  store:
    type: java-sink
    inputs:
      - {from: count, grouping: shuffle}
    properties:
      class: dev.isobar.benchmarks.drawn.TallySink
      transactional: true
      arguments:
        - {value: "${scoreboard}"}
        - {value: RUNNING_COUNT}
