isobar: 1

parameters:
  brokers: "localhost:9092"
  redis: "redis://localhost:6379"
  rate: 1000
  records: 60000
  start: "2025-01-01T00:00:00Z"

components:
  events:
    type: generator
    properties:
      fields:
        - {name: user, values: 1..100000, hidden: true}
        - {name: page, values: 1..100, hidden: true}
        - {name: ad, values: 0..999, hidden: true}
        - {name: format, kind: choice, values: "banner, modal, sponsored-search, mail, mobile", hidden: true}
        - {name: action, kind: choice, values: "view, click, purchase", hidden: true}
        - {name: time, kind: time, hidden: true}
        - {name: text, kind: text, values: "{\"user_id\":\"user-{user}\",\"page_id\":\"page-{page}\",\"ad_id\":\"ad-{ad}\",\"ad_type\":\"{format}\",\"event_type\":\"{action}\",\"event_time\":\"{time}\",\"ip_address\":\"192.0.2.1\"}"}
      rate: "${rate}"
      records: "${records}"
      start: "${start}"
  topic:
    type: kafka-sink
    inputs:
      - {from: events, grouping: shuffle}
    properties:
      servers: "${brokers}"
      topic: ad-events
      text: text
  campaigns:
    type: file-source
    properties:
      path: campaigns.csv
      fields:
        - {name: ad_id, type: string}
        - {name: campaign_id, type: string}
  redis:
    type: redis-sink
    inputs:
      - {from: campaigns, grouping: shuffle}
    properties:
      url: "${redis}"
      key: "campaign-of:{ad_id}"

layout:
  events: {x: 40, y: 80}
  topic: {x: 360, y: 80}
  campaigns: {x: 40, y: 280}
  redis: {x: 360, y: 280}
