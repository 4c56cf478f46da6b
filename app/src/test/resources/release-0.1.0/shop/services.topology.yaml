isobar: 1

parameters:
  brokers: "kafka.example.com:9093"
  redis: "redis://cache.example.com:6379/1"

config:
  topology.workers: 2
  isobar.fusion: false

components:
  payments:
    type: kafka-source
    executors: 2
    properties:
      servers: "${brokers}"
      topic: payments
      tls: true
      login: SCRAM-SHA-512
      user: shop
      password: "${secret:kafka}"
      settings:
        - {name: max.poll.records, value: 200}
      group: shop
      start: end
      fields:
        - {name: id, type: long}
        - {name: time, type: timestamp}
        - {name: customer, type: string}
      read-from:
        - {field: customer, from: payer.name}
  parcels:
    type: redis-stream
    properties:
      url: "${redis}"
      password: "${secret:redis}"
      stream: parcels
      group: shop
      fields:
        - {name: id, type: long}
        - {name: time, type: timestamp}
        - {name: carrier, type: string}
  shipped:
    type: join
    inputs:
      - {from: payments, grouping: fields, fields: [id]}
      - {from: parcels, grouping: fields, fields: [id]}
    properties:
      key: [id]
      unmatched: first
      window: 10m
      time: time
      lateness: 1m
  tier:
    type: sql-lookup
    inputs:
      - {from: shipped, grouping: partial-key, fields: [customer]}
    properties:
      database: "jdbc:postgresql://db.example.com/shop"
      user: shop
      password: "${secret:db}"
      table: sales.customers
      key:
        - {field: customer, column: name}
      fields:
        - {name: tier, type: string, optional: true}
      cache-time: 5m
      cache-size: 500
  points:
    type: redis-lookup
    inputs:
      - {from: tier, grouping: none}
    properties:
      url: "${redis}"
      key: "points:{customer}"
      fields:
        - {name: points, type: long, optional: true}
      cache-time: 0s
  table:
    type: sql-sink
    inputs:
      - {from: points, grouping: shuffle}
    properties:
      database: "jdbc:postgresql://db.example.com/shop"
      user: shop
      password: "${secret:db}"
      table: shipments
      key: [id]
      create: false
  topic:
    type: kafka-sink
    inputs:
      - {from: points, grouping: shuffle}
    properties:
      servers: "${brokers}"
      topic: shipments
      key: customer
  cache:
    type: redis-sink
    inputs:
      - {from: points, grouping: shuffle}
    properties:
      url: "${redis}"
      key: "shipment:{id}"
      as: json
      expiry: 1d
  access-log:
    type: log-tail
    properties:
      path: access.log
      start: end
  request:
    type: extract
    inputs:
      - {from: access-log, grouping: shuffle}
    properties:
      field: text
      pattern: "\"GET (\\S+)\" (\\d{3})"
      fields:
        - {name: page, type: string}
        - {name: status, type: long}
      no-match: drop
  by-status:
    type: route
    inputs:
      - {from: request, grouping: shuffle}
    properties:
      routes:
        - {stream: served, when: status < 400}
        - {stream: failed, when: status >= 500}
      to: all
  surges:
    type: spikes
    inputs:
      - {from: by-status, stream: failed, grouping: fields, fields: [page]}
    properties:
      key: [page]
      window: 30s
      history: 20
      factor: 2.5
      least: 5
  chat:
    type: webhook
    inputs:
      - {from: surges, grouping: shuffle}
    properties:
      url: "https://chat.example.com/hooks/${secret:hook}"
      token: "${secret:chat}"
  posts:
    type: web-feed
    properties:
      url: "wss://feed.example.com/posts"
      keywords: "shop, parcel"
  hashtags:
    type: split
    inputs:
      - {from: posts, grouping: shuffle}
    properties:
      field: text
      into: matches
      pattern: "#(\\w+)"
      as: tag
  uses:
    type: aggregate
    inputs:
      - {from: hashtags, grouping: fields, fields: [tag]}
    properties:
      key: [tag]
      figures:
        - {name: uses}
        - {name: authors, function: distinct, of: author}
      slide: 10s
  top-tags:
    type: top
    inputs:
      - {from: uses, grouping: global}
    properties:
      by: uses
      n: 5
      one-per: [tag]
      window: 10s
      time: window_start
      as: place
  page:
    type: live-page
    inputs:
      - {from: top-tags, grouping: shuffle}
    properties:
      title: Top tags
      key: [tag]
      value: uses
      latest: window_end
      port: 8090
  calls:
    type: drpc-request
    properties:
      function: quote
  arguments:
    type: parse-json
    inputs:
      - {from: calls, grouping: shuffle}
    properties:
      field: args
      fields:
        - {name: item, type: string}
      keep-text: true
  answer:
    type: select
    inputs:
      - {from: arguments, grouping: shuffle}
    properties:
      fields:
        - {field: request}
        - {field: item, as: product}
  reply:
    type: drpc-reply
    inputs:
      - {from: answer, grouping: shuffle}
    properties:
      result: product

layout:
  payments: {x: 20, y: 640}
  parcels: {x: 20, y: 820}
  shipped: {x: 340, y: 740}
  tier: {x: 660, y: 740}
  points: {x: 980, y: 740}
  table: {x: 1300, y: 920}
  topic: {x: 1300, y: 560}
  cache: {x: 1300, y: 740}
  access-log: {x: 20, y: 200}
  request: {x: 340, y: 200}
  by-status: {x: 660, y: 200}
  surges: {x: 980, y: 200}
  chat: {x: 1300, y: 200}
  posts: {x: 20, y: 380}
  hashtags: {x: 340, y: 380}
  uses: {x: 660, y: 380}
  top-tags: {x: 980, y: 380}
  page: {x: 1300, y: 380}
  calls: {x: 20, y: 20}
  arguments: {x: 340, y: 20}
  answer: {x: 660, y: 20}
  reply: {x: 980, y: 20}
