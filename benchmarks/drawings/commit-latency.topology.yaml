isobar: 1

parameters:
  scoreboard: ""
  database: ""

components:
  visits:
    type: java-source
    properties:
      class: dev.isobar.benchmarks.drawn.InputSource
      streams:
        - {fields: "user: string"}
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
      as: visits
  store:
    type: sql-sink
    inputs:
      - {from: count, grouping: shuffle}
    properties:
      database: "${database}"
      table: counts
