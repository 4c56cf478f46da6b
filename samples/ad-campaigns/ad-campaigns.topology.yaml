isobar: 1

parameters:
  rate: 10000
  records: ""
  start: ""
  database: campaigns.mv.db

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
    type: file-lookup
    inputs:
      - {from: project, grouping: shuffle}
    properties:
      path: campaigns.csv
      key:
        - {field: ad_id}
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
    type: sql-sink
    inputs:
      - {from: count, grouping: shuffle}
    properties:
      database: "${database}"
      table: campaign_views
      key: [campaign_id, window_start]

layout:
  events: {x: 40, y: 80}
  parse: {x: 360, y: 80}
  views: {x: 680, y: 80}
  project: {x: 1000, y: 80}
  campaign: {x: 1320, y: 80}
  count: {x: 1640, y: 80}
  store: {x: 1960, y: 80}
