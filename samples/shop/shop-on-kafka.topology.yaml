isobar: 1

parameters:
  brokers: "localhost:9092"
  registry: "http://localhost:8081"
  database: products.mv.db
  output: results

components:
  orders:
    type: kafka-source
    properties:
      connection: events
      topic: orders
      group: shop
      format: avro
      fields:
        - {name: order_id, type: long}
        - {name: at, type: timestamp}
        - {name: customer, type: "record<id: long, country: string>"}
        - {name: items, type: "list<record<sku: string, qty: long, price: decimal>>"}
  payments:
    type: kafka-source
    properties:
      connection: events
      topic: payments
      group: shop
      format: avro
      fields:
        - {name: order_id, type: long}
        - {name: at, type: timestamp}
        - {name: payment, type: "record<method: string, amount: decimal>"}
  lines:
    type: explode
    inputs:
      - {from: orders, grouping: shuffle}
    properties:
      field: items
  product:
    type: sql-lookup
    inputs:
      - {from: lines, grouping: shuffle}
    properties:
      database: "${database}"
      table: products
      key:
        - {field: sku}
      fields:
        - {name: product, type: string}
        - {name: cost, type: decimal}
  priced:
    type: compute
    inputs:
      - {from: product, grouping: shuffle}
    properties:
      fields:
        - {name: country, type: string, expression: customer.country}
        - {name: amount, type: decimal, expression: qty * price}
        - {name: margin, type: decimal, expression: qty * (price - cost)}
  per-minute:
    type: aggregate
    inputs:
      - {from: priced, grouping: fields, fields: [country]}
    properties:
      key: [country]
      figures:
        - {name: revenue, function: sum, of: amount}
      window: 1m
      time: at
      lateness: 1m
  minutes-file:
    type: file-sink
    inputs:
      - {from: per-minute, grouping: shuffle}
    properties:
      path: "${output}/minutes.jsonl"
  per-day:
    type: aggregate
    inputs:
      - {from: priced, grouping: fields, fields: [country]}
    properties:
      key: [country]
      figures:
        - {name: revenue, function: sum, of: amount}
        - {name: profit, function: sum, of: margin}
      window: 1d
      zone: Europe/Berlin
      time: at
      lateness: 1m
  days-file:
    type: file-sink
    inputs:
      - {from: per-day, grouping: shuffle}
    properties:
      path: "${output}/days.jsonl"
  per-product:
    type: aggregate
    inputs:
      - {from: priced, grouping: fields, fields: [product]}
    properties:
      key: [product]
      figures:
        - {name: revenue, function: sum, of: amount}
      window: 1h
      time: at
      lateness: 1m
  top-5:
    type: top
    inputs:
      - {from: per-product, grouping: shuffle}
    properties:
      by: revenue
      n: 5
  top-file:
    type: file-sink
    inputs:
      - {from: top-5, grouping: shuffle}
    properties:
      path: "${output}/top-products.jsonl"
  buyer:
    type: select
    inputs:
      - {from: orders, grouping: shuffle}
    properties:
      fields:
        - {field: order_id}
        - {field: at}
        - {field: customer.id, as: customer_id}
  sessions:
    type: aggregate
    inputs:
      - {from: buyer, grouping: fields, fields: [customer_id]}
    properties:
      key: [customer_id]
      figures:
        - {name: orders}
      gap: 30m
      time: at
      lateness: 1m
  sessions-file:
    type: file-sink
    inputs:
      - {from: sessions, grouping: shuffle}
    properties:
      path: "${output}/sessions.jsonl"
  unpaid:
    type: join
    inputs:
      - {from: buyer, grouping: fields, fields: [order_id]}
      - {from: payments, grouping: fields, fields: [order_id]}
    properties:
      key: [order_id]
      within: 10m
      unmatched: first
      only-unmatched: true
      time: at
      lateness: 1m
  unpaid-file:
    type: file-sink
    inputs:
      - {from: unpaid, grouping: shuffle}
    properties:
      path: "${output}/unpaid.jsonl"

layout:
  orders: {x: 40, y: 280}
  lines: {x: 360, y: 280}
  product: {x: 680, y: 280}
  priced: {x: 1000, y: 280}
  per-minute: {x: 1320, y: 80}
  minutes-file: {x: 1640, y: 80}
  per-day: {x: 1320, y: 280}
  days-file: {x: 1640, y: 280}
  per-product: {x: 1320, y: 480}
  top-5: {x: 1640, y: 480}
  top-file: {x: 1640, y: 720}
  buyer: {x: 360, y: 480}
  sessions: {x: 680, y: 480}
  sessions-file: {x: 1000, y: 480}
  payments: {x: 360, y: 720}
  unpaid: {x: 680, y: 720}
  unpaid-file: {x: 1000, y: 720}
