# Revenue for each customer, from the shop's export.
isobar: 1

parameters:
  # Orders below this are left out.
  least: 10
  input: orders.csv
  threads: 2

config:
  topology.max.spout.pending: 500
  topology.message.timeout.secs: 45
  shop.region: no
  shop.share: 0.25
  shop.audit: true
  shop.tags: [a, 010, 3]
  shop.limits: {daily: 100, owner: null}

components:
  orders:
    type: file-source
    properties:
      path: "${input}"
      fields:
        - {name: id, type: long}
        - {name: time, type: timestamp}
        - {name: customer, type: string}
        - {name: amount, type: double}
        - {name: paid, type: boolean}
        - {name: coupon, type: string, optional: true}
  # The export repeats a row now and then.
  once:
    type: deduplicate
    inputs:
      - {from: orders, grouping: fields, fields: [id]}
    properties:
      key: [id]
      remember: 2h
  large:
    type: filter
    inputs:
      - {from: once, grouping: shuffle}
    properties:
      # Unpaid orders are no revenue.
      condition: "paid && amount >= ${least}"
  gross:
    type: compute
    inputs:
      - {from: large, grouping: local-or-shuffle, fuse: false}
    properties:
      fields:
        - {name: gross, type: double, expression: amount * 1.25}
  city:
    type: file-lookup
    inputs:
      - {from: gross, grouping: shuffle}
    properties:
      path: customers.csv
      key:
        - {field: customer, column: name}
      fields:
        - {name: city, type: string}
      read-from:
        - {field: city, from: town}
  per-customer:
    type: count
    executors: "${threads}"
    tasks: 4
    inputs:
      - {from: city, grouping: fields, fields: [customer]}
    properties:
      key: [customer]
      as: orders
    config:
      topology.component.cpu.pcore.percent: 25
  hourly:
    type: aggregate
    inputs:
      - {from: city, grouping: fields, fields: [city]}
    properties:
      key: [city]
      figures:
        - {name: orders}
        - {name: revenue, function: sum, of: gross}
      window: 1h
      time: time
      lateness: 30s
  counts:
    type: file-sink
    inputs:
      - {from: per-customer, grouping: global}
    properties:
      path: out/counts.jsonl
  revenue:
    type: csv-sink
    inputs:
      - {from: hourly, grouping: shuffle}
    properties:
      path: out/revenue.csv
  rejected:
    type: log-sink
    inputs:
      - {from: orders, stream: errors, grouping: shuffle}
    properties:
      level: WARN

layout:
  orders: {x: 40, y: 80}
  once: {x: 360, y: 80}
  large: {x: 680, y: 80}
  gross: {x: 1000, y: 80}
  city: {x: 1320, y: 80}
  per-customer: {x: 1640, y: -40}
  hourly: {x: 1640, y: 200}
  counts: {x: 1960, y: -40}
  revenue: {x: 1960, y: 200}
  rejected: {x: 360, y: 280}

notes:
  - {x: 680, y: 240, text: "Amounts are in €.\nAsk \"Zoë\": #billing"}
  - {x: 1640, y: 360, text: One row for each city and hour}
