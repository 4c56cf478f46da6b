isobar: 1

parameters:
  label: daily

objects:
  - {name: by-item, class: com.example.ByItem, arguments: 2}

hooks:
  - {name: audit, class: org.apache.storm.hooks.BaseWorkerHook}

includes:
  - {resource: /shop-defaults.yaml, override: true}

components:
  items:
    type: java-spout
    properties:
      class: com.example.Items
      streams:
        - {name: default, fields: "item: string, price: double?"}
  tag:
    type: java-bolt
    executors: 2
    inputs:
      - {from: items, grouping: custom, class: "@by-item"}
    properties:
      class: com.example.Tag
      streams:
        - {name: default, fields: "item: string"}
        - {name: audit, fields: entry, direct: true}
      arguments:
        - {name: prefix, value: "@prefix"}
        - {value: "[1, 2]"}
      setters:
        - {name: label, value: "${label}"}
      objects:
        - {name: prefix, class: java.lang.StringBuilder, arguments: "\"shop-\""}
  recent:
    type: java-windowed-bolt
    inputs:
      - {from: tag, grouping: all}
    properties:
      class: com.example.Recent
      length: 10s
      slide: 5s
  stock:
    type: java-stateful-bolt
    inputs:
      - {from: tag, grouping: fields, fields: [item]}
    properties:
      class: com.example.Stock
      key: [item]
  auditor:
    type: java-bolt
    inputs:
      - {from: tag, stream: audit, grouping: direct}
    properties:
      class: com.example.Auditor
  reviews:
    type: script-spout
    properties:
      script: reviews.py
      streams:
        - {name: default, fields: "review: string"}
  score:
    type: script-bolt
    inputs:
      - {from: reviews, grouping: shuffle}
    properties:
      script: score.py
      streams:
        - {name: default, fields: "stars: long"}
      environment:
        - {name: LANGUAGE, value: en}

layout:
  items: {x: 20, y: 200}
  tag: {x: 340, y: 200}
  recent: {x: 660, y: 200}
  stock: {x: 660, y: 380}
  auditor: {x: 660, y: 20}
  reviews: {x: 20, y: 20}
  score: {x: 340, y: 20}
