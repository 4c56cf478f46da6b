isobar: 1

parameters:
  records: ""
  start: ""
  output: attacks.jsonl

components:
  logins:
    type: generator
    properties:
      fields:
        - {name: time, kind: time}
        - {name: host, values: 1..250, hidden: true}
        - {name: address, kind: text, values: "192.0.2.{host}", in-bursts: "203.0.113.66, 203.0.113.7, 203.0.113.140"}
        - {name: user, kind: choice, values: "admin, sales, support, billing, backup, root", skew: 1}
        - {name: result, kind: choice, values: "ok, failed", skew: 4, in-bursts: failed}
      rate: 50
      records: "${records}"
      start: "${start}"
      burst-every: 15s
      burst-length: 3s
      burst-factor: 2
  failed:
    type: filter
    inputs:
      - {from: logins, grouping: shuffle}
    properties:
      condition: "result == \"failed\""
  per-address:
    type: aggregate
    executors: 2
    inputs:
      - {from: failed, grouping: fields, fields: [address]}
    properties:
      key: [address]
      figures:
        - {name: failures}
        - {name: users, function: distinct, of: user}
      window: 30s
      slide: 2s
      time: time
      lateness: 1s
  too-many:
    type: filter
    inputs:
      - {from: per-address, grouping: fields, fields: [address]}
    properties:
      condition: failures >= 20
  once:
    type: deduplicate
    inputs:
      - {from: too-many, grouping: fields, fields: [address]}
    properties:
      key: [address]
      remember: 10m
  alerts:
    type: file-sink
    inputs:
      - {from: once, grouping: shuffle}
    properties:
      path: "${output}"

layout:
  logins: {x: 40, y: 80}
  failed: {x: 360, y: 80}
  per-address: {x: 680, y: 80}
  too-many: {x: 1000, y: 80}
  once: {x: 1320, y: 80}
  alerts: {x: 1640, y: 80}
