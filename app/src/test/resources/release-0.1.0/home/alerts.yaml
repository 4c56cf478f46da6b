version: 1
rules:
- id: "errors"
  cluster: "prod"
  topology: "orders"
  measure: "errors"
  threshold: 0.0
  seconds: 0
  desktop: true
- id: "failures"
  cluster: "prod"
  topology: "orders"
  measure: "failures"
  component: "orders"
  threshold: 0.5
  seconds: 30
  desktop: false
  webhook: "ops-chat"
- id: "latency"
  cluster: "prod"
  topology: "orders"
  measure: "latency"
  component: "large"
  threshold: 50.0
  seconds: 60
  desktop: true
  webhook: "ops-chat"
- id: "capacity"
  cluster: "sandbox"
  topology: "orders"
  measure: "capacity"
  threshold: 90.0
  seconds: 300
  desktop: true
- id: "silence"
  cluster: "http://lab.example.com:8080"
  topology: "heartbeat"
  measure: "silence"
  threshold: 1.0
  seconds: 86400
  desktop: false
