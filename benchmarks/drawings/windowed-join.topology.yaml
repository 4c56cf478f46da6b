isobar: 1

parameters:
  scoreboard: ""

components:
  orders:
    type: java-source
    properties:
      class: dev.isobar.benchmarks.drawn.InputSource
      streams:
        - {fields: "order_id: long, at: timestamp, amount: long"}
      finite: true
      arguments:
        - {value: "${scoreboard}"}
        - {value: WINDOWED_JOIN}
        - {name: stream, value: 0}
  payments:
    type: java-source
    properties:
      class: dev.isobar.benchmarks.drawn.InputSource
      streams:
        - {fields: "order_id: long, at: timestamp, method: string, paid: long"}
      finite: true
      arguments:
        - {value: "${scoreboard}"}
        - {value: WINDOWED_JOIN}
        - {name: stream, value: 1}
  join:
    type: join
    executors: 2
    inputs:
      - {from: orders, grouping: fields, fields: [order_id]}
      - {from: payments, grouping: fields, fields: [order_id]}
    properties:
      key: [order_id]
      window: 10s
      time: at
      lateness: 1s
  store:
    type: java-sink
    inputs:
      - {from: join, grouping: shuffle}
    properties:
      class: dev.isobar.benchmarks.drawn.TallySink
      transactional: true
      arguments:
        - {value: "${scoreboard}"}
        - {value: WINDOWED_JOIN}
