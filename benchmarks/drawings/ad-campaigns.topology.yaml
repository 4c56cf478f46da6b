isobar: 1

parameters:
  scoreboard: ""

components:
  events:
    type: java-source
    executors: 2
    properties:
      class: dev.isobar.benchmarks.drawn.InputSource
      streams:
        - {fields: "text: string"}
      finite: true
      arguments:
        - {value: "${scoreboard}"}
        - {value: AD_CAMPAIGNS}
        - {name: stream, value: 0}
  parse:
    type: parse-json
    executors: 2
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
    executors: 2
    inputs:
      - {from: parse, grouping: shuffle}
    properties:
      condition: "event_type == \"view\""
  project:
    type: select
    executors: 2
    inputs:
      - {from: views, grouping: shuffle}
    properties:
      fields:
        - {field: ad_id}
        - {field: event_time}
  campaign:
    type: file-lookup
    executors: 2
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
    type: java-sink
    inputs:
      - {from: count, grouping: shuffle}
    properties:
      class: dev.isobar.benchmarks.drawn.TallySink
      transactional: true
      arguments:
        - {value: "${scoreboard}"}
        - {value: AD_CAMPAIGNS}
