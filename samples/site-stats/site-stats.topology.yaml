isobar: 1

parameters:
  log: access.log
  output: "."

components:
  log:
    type: log-tail
    properties:
      path: "${log}"
  request:
    type: extract
    inputs:
      - {from: log, grouping: shuffle}
    properties:
      field: text
      pattern: "^(\\S+) \\S+ \\S+ \\[([^]]+)] \"(?:\\S+ ([^ ?\"]+))?.*?\" (\\d{3}) (\\d+|-)"
      fields:
        - {name: address, type: string}
        - {name: time, type: timestamp}
        - {name: page, type: string, optional: true}
        - {name: status, type: long}
        - {name: bytes, type: long, optional: true}
  traffic:
    type: aggregate
    inputs:
      - {from: request, grouping: shuffle}
    properties:
      figures:
        - {name: requests}
        - {name: visitors, function: distinct, of: address}
        - {name: bytes, function: sum, of: bytes}
      time: time
      lateness: 20s
  traffic-file:
    type: file-sink
    inputs:
      - {from: traffic, grouping: shuffle}
    properties:
      path: "${output}/traffic.jsonl"
  by-status:
    type: route
    inputs:
      - {from: request, grouping: shuffle}
    properties:
      routes:
        - {stream: served, when: status < 400}
        - {stream: failed, when: status >= 500}
  views:
    type: aggregate
    executors: 2
    inputs:
      - {from: by-status, stream: served, grouping: fields, fields: [page]}
    properties:
      key: [page]
      figures:
        - {name: views}
      window: 5m
      time: time
      lateness: 20s
  top-pages:
    type: top
    inputs:
      - {from: views, grouping: shuffle}
    properties:
      by: views
      n: 3
      window: 5m
      time: window_start
  pages-file:
    type: file-sink
    inputs:
      - {from: top-pages, grouping: shuffle}
    properties:
      path: "${output}/top-pages.jsonl"
  failures-file:
    type: file-sink
    inputs:
      - {from: by-status, stream: failed, grouping: shuffle}
    properties:
      path: "${output}/failures.jsonl"

layout:
  log: {x: 40, y: 180}
  request: {x: 360, y: 180}
  traffic: {x: 680, y: 60}
  traffic-file: {x: 1000, y: 60}
  by-status: {x: 680, y: 300}
  views: {x: 1000, y: 240}
  top-pages: {x: 1320, y: 240}
  pages-file: {x: 1640, y: 240}
  failures-file: {x: 1000, y: 440}
