isobar: 1

parameters:
  feed: "off"
  keywords: ""
  database: trends.mv.db

components:
  generated:
    type: generator
    properties:
      fields:
        - {name: words, kind: choice, values: "Good morning from, Reading up on, Cannot stop thinking about, New photos of, A thread on", hidden: true}
        - {name: tag, kind: choice, values: "Coffee, Music, Java, Rain, Books, Cats, Cycling, Storm, Baking, Chess, Hiking, Jazz, Birds, Trains", skew: 1, in-bursts: "Eclipse, Aurora, Final, Launch, Snow", hidden: true}
        - {name: other, kind: choice, values: "#today, #photo, #news, again, at last, with friends", hidden: true}
        - {name: text, kind: text, values: "{words} #{tag} {other}"}
      burst-every: 20s
      burst-factor: 2
  unless-live:
    type: filter
    inputs:
      - {from: generated, grouping: shuffle}
    properties:
      condition: "\"${feed}\".equalsIgnoreCase(\"off\")"
  live:
    type: web-feed
    properties:
      url: "${feed}"
  text:
    type: select
    inputs:
      - {from: live, grouping: shuffle}
    properties:
      fields:
        - {field: text}
  keywords:
    type: filter
    inputs:
      - {from: unless-live, grouping: shuffle}
      - {from: text, grouping: shuffle}
    properties:
      condition: "java.util.Arrays.stream(\"${keywords}\".split(\",\")).anyMatch(word -> text.toLowerCase().contains(word.strip().toLowerCase()))"
  hashtags:
    type: split
    inputs:
      - {from: keywords, grouping: shuffle}
    properties:
      field: text
      into: matches
      pattern: "(?<![\\w/&])#(\\w+)"
      as: tag
  lower-case:
    type: compute
    inputs:
      - {from: hashtags, grouping: shuffle}
    properties:
      fields:
        - {name: tag, type: string, expression: tag.toLowerCase(java.util.Locale.ROOT)}
  per-minute:
    type: aggregate
    executors: 2
    inputs:
      - {from: lower-case, grouping: fields, fields: [tag]}
    properties:
      key: [tag]
      figures:
        - {name: uses}
      slide: 5s
  spikes:
    type: spikes
    inputs:
      - {from: lower-case, grouping: fields, fields: [tag]}
    properties:
      key: [tag]
      window: 5s
      history: 12
      factor: 4
      least: 100
  trends-page:
    type: live-page
    inputs:
      - {from: per-minute, grouping: shuffle}
    properties:
      title: Hashtags in the last minute
      key: [tag]
      value: uses
      latest: window_end
  trends-table:
    type: sql-sink
    inputs:
      - {from: per-minute, grouping: shuffle}
    properties:
      database: "${database}"
      table: trends
      key: [tag, window_start]
  spikes-page:
    type: live-page
    inputs:
      - {from: spikes, grouping: shuffle}
    properties:
      title: Surging hashtags
      key: [tag]
      value: count
  spikes-table:
    type: sql-sink
    inputs:
      - {from: spikes, grouping: shuffle}
    properties:
      database: "${database}"
      table: spikes
      key: [tag, window_start]

layout:
  generated: {x: 40, y: 80}
  unless-live: {x: 360, y: 80}
  live: {x: 40, y: 280}
  text: {x: 360, y: 280}
  keywords: {x: 680, y: 180}
  hashtags: {x: 1000, y: 180}
  lower-case: {x: 1000, y: 480}
  per-minute: {x: 1320, y: 280}
  spikes: {x: 1320, y: 580}
  trends-page: {x: 1640, y: 180}
  trends-table: {x: 1640, y: 340}
  spikes-page: {x: 1640, y: 520}
  spikes-table: {x: 1640, y: 680}
