# One card of each type, named after the type. The test gives the parameters their values.
isobar: 1

parameters: {kafka: "", redis: "", mqtt: "", web: "", port: ""}

components:
  file-source:
    type: file-source
    properties:
      path: in.jsonl
      fields:
        - {name: n, type: long}
        - {name: at, type: timestamp}
        - {name: tag, type: string}
        - {name: text, type: string}
        - {name: json, type: string}
        - {name: items, type: list<long>}
  log-tail: {type: log-tail, properties: {path: tail.txt, format: json, fields: [{name: n, type: long}]}}
  generator: {type: generator, properties: {records: 1, fields: [{name: n, values: 3..3}]}}
  kafka-source: {type: kafka-source, properties: {servers: "${kafka}", topic: in, group: g, fields: [{name: n, type: long}]}}
  redis-stream:
    type: redis-stream
    properties: {url: "${redis}", password: "${secret:password}", stream: in, group: g, fields: [{name: n, type: long}]}
  web-feed: {type: web-feed, properties: {url: "${web}", format: json, fields: [{name: n, type: long}]}}
  http-source: {type: http-source, properties: {port: "${port}", token: "${secret:token}", fields: [{name: n, type: long}]}}
  drpc-request: {type: drpc-request, properties: {function: f}}
  java-source: {type: java-source, properties: {class: x.OwnSource, streams: [{fields: "n: long"}]}}
  java-spout: {type: java-spout, properties: {class: x.OwnSpout, streams: [{fields: "n: long"}]}}
  script-spout: {type: script-spout, properties: {script: numbers_in.py, streams: [{fields: "n: long"}]}}
  mqtt-source:
    type: mqtt.source
    properties: {url: "${mqtt}", user: ada, password: "${secret:mqtt}", topic: in, client-id: c, fields: [{name: n, type: long}]}

  select: {type: select, inputs: [{from: file-source}], properties: {fields: [{field: n}, {field: at}, {field: tag}]}}
  filter: {type: filter, inputs: [{from: select}], properties: {condition: n > 0}}
  compute: {type: compute, inputs: [{from: select}], properties: {fields: [{name: twice, type: long, expression: 2 * n}]}}
  parse-json: {type: parse-json, inputs: [{from: file-source}], properties: {field: json, fields: [{name: m, type: long}]}}
  extract:
    type: extract
    inputs: [{from: file-source}]
    properties: {field: text, pattern: 'k=(?<k>\d)', fields: [{name: k, type: long}]}
  split: {type: split, inputs: [{from: file-source}], properties: {field: text, pattern: "="}}
  explode: {type: explode, inputs: [{from: file-source}], properties: {field: items, as: item}}
  route: {type: route, inputs: [{from: select}], properties: {routes: [{stream: large, when: n > 100}]}}
  deduplicate: {type: deduplicate, inputs: [{from: select}], properties: {key: [tag]}}
  count: {type: count, inputs: [{from: select}], properties: {key: [tag]}}
  aggregate:
    type: aggregate
    inputs: [{from: select}]
    properties: {key: [tag], time: at, figures: [{name: total, function: sum, of: n}]}
  top: {type: top, inputs: [{from: aggregate}], properties: {by: total}}
  join: {type: join, inputs: [{from: select}, {from: compute}], properties: {key: [tag, n], time: at}}
  spikes: {type: spikes, inputs: [{from: select}], properties: {key: [tag], time: at}}
  sql-lookup:
    type: sql-lookup
    inputs: [{from: select}]
    properties: {connection: prices, table: prices, key: [{field: tag}], fields: [{name: price, type: long}]}
  redis-lookup:
    type: redis-lookup
    inputs: [{from: select}]
    properties: {url: "${redis}", password: "${secret:password}", key: "stock:{tag}", fields: [{name: stock, type: long}]}
  file-lookup:
    type: file-lookup
    inputs: [{from: select}]
    properties: {path: colours.csv, key: [{field: tag}], fields: [{name: colour, type: string}]}
  java-step: {type: java-step, inputs: [{from: select}], properties: {class: x.OwnStep, streams: [{fields: "n: long"}]}}
  java-keyed-step:
    type: java-keyed-step
    inputs: [{from: select}]
    properties: {class: x.OwnKeyedStep, key: [tag], streams: [{fields: "n: long"}]}
  java-bolt: {type: java-bolt, inputs: [{from: select}], properties: {class: x.OwnBolt, streams: [{fields: "n: long"}]}}
  java-windowed-bolt:
    type: java-windowed-bolt
    inputs: [{from: select}]
    properties: {class: x.OwnWindow, length: 5s, streams: [{fields: "n: long"}]}
  java-stateful-bolt:
    type: java-stateful-bolt
    inputs: [{from: java-spout}]
    properties: {class: x.OwnState, key: [n], streams: [{fields: "n: long"}]}
  script-bolt: {type: script-bolt, inputs: [{from: select}], properties: {script: add.py, streams: [{fields: "n: long"}]}}

  # The secret "unset" has no value, which only a run may mind.
  file-sink: {type: file-sink, inputs: [{from: select}], properties: {path: out/rows.jsonl}}
  csv-sink: {type: csv-sink, inputs: [{from: select}], properties: {path: out/rows.csv}}
  sql-sink: {type: sql-sink, inputs: [{from: select}], properties: {database: out/rows.mv.db, table: rows}}
  kafka-sink: {type: kafka-sink, inputs: [{from: select}], properties: {servers: "${kafka}", topic: out}}
  redis-sink: {type: redis-sink, inputs: [{from: select}], properties: {url: "${redis}", password: "${secret:password}", key: "out:{tag}"}}
  webhook: {type: webhook, inputs: [{from: select}], properties: {url: "${web}", token: "${secret:unset}"}}
  live-page: {type: live-page, inputs: [{from: select}]}
  drpc-reply: {type: drpc-reply, inputs: [{from: drpc-request}], properties: {result: args}}
  java-sink: {type: java-sink, inputs: [{from: select}], properties: {class: x.OwnSink}}
  mqtt-sink: {type: mqtt.sink, inputs: [{from: select}], properties: {url: "${mqtt}", user: ada, password: "${secret:unset}", topic: out}}
  log-sink: {type: log-sink, inputs: [{from: sql-sink, stream: errors}, {from: filter, stream: errors}]}
