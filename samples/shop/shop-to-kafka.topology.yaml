isobar: 1

parameters:
  brokers: "localhost:9092"
  registry: "http://localhost:8081"

components:
  orders:
    type: file-source
    properties:
      path: orders.jsonl
      fields:
        - {name: order_id, type: long}
        - {name: at, type: timestamp}
        - {name: customer, type: "record<id: long, country: string>"}
        - {name: items, type: "list<record<sku: string, qty: long, price: decimal>>"}
  orders-topic:
    type: kafka-sink
    inputs:
      - {from: orders, grouping: shuffle}
    properties:
      connection: events
      topic: orders
      format: avro
      schema: orders.avsc
      key: order_id
  payments:
    type: file-source
    properties:
      path: payments.jsonl
      fields:
        - {name: order_id, type: long}
        - {name: at, type: timestamp}
        - {name: payment, type: "record<method: string, amount: decimal>"}
  payments-topic:
    type: kafka-sink
    inputs:
      - {from: payments, grouping: shuffle}
    properties:
      connection: events
      topic: payments
      format: avro
      schema: payments.avsc
      key: order_id

layout:
  orders: {x: 40, y: 80}
  orders-topic: {x: 360, y: 80}
  payments: {x: 40, y: 280}
  payments-topic: {x: 360, y: 280}
