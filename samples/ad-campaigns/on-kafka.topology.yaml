isobar: 1

parameters:
  brokers: "localhost:9092"
  redis: "redis://localhost:6379"

components:
  events:
    type: kafka-source
    properties:
      servers: "${brokers}"
      topic: ad-events
      group: ad-campaigns
      format: text
  parse:
    type: parse-json
    inputs:
      - {from: events, grouping: shuffle}
    properties:
      field: text
      fields:
        - {name: user_id, type: string}
        - {name: page_id, type: string}
        - {name: ad_id, type: string}
        - {name: ad_type, type: string}
        - {name: event_type, type: string}
        - {name: event_time, type: timestamp}
        - {name: ip_address, type: string}
  views:
    type: filter
    inputs:
      - {from: parse, grouping: shuffle}
    properties:
      condition: "event_type == \"view\""
  project:
    type: select
    inputs:
      - {from: views, grouping: shuffle}
    properties:
      fields:
        - {field: ad_id}
        - {field: event_time}
  campaign:
    type: redis-lookup
    inputs:
      - {from: project, grouping: shuffle}
    properties:
      url: "${redis}"
      key: "campaign-of:{ad_id}"
      fields:
        - {name: campaign_id, type: string}
  count:
    type: aggregate
    executors: 2
    inputs:
      - {from: campaign, grouping: fields, fields: [campaign_id]}
    properties:
      key: [campaign_id]
      figures:
        - {name: views}
      window: 10s
      time: event_time
      lateness: 1s
  store:
    type: redis-sink
    inputs:
      - {from: count, grouping: shuffle}
    properties:
      url: "${redis}"
      key: "views:{campaign_id}:{window_start}"

layout:
  events: {x: 40, y: 80}
  parse: {x: 360, y: 80}
  views: {x: 680, y: 80}
  project: {x: 1000, y: 80}
  campaign: {x: 1320, y: 80}
  count: {x: 1640, y: 80}
  store: {x: 1960, y: 80}
