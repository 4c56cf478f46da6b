isobar: 1

components:
  calls:
    type: drpc-request
    properties:
      function: airport
  code:
    type: compute
    inputs:
      - {from: calls, grouping: shuffle}
    properties:
      fields:
        - {name: iata, type: string, expression: args.strip().toUpperCase(java.util.Locale.ROOT)}
  airports:
    type: file-lookup
    inputs:
      - {from: code, grouping: shuffle}
    properties:
      path: airports.csv
      key:
        - {field: iata}
      fields:
        - {name: name, type: string, optional: true}
        - {name: city, type: string, optional: true}
        - {name: state, type: string, optional: true}
  reply:
    type: drpc-reply
    inputs:
      - {from: airports, grouping: shuffle}

layout:
  calls: {x: 40, y: 80}
  code: {x: 360, y: 80}
  airports: {x: 680, y: 80}
  reply: {x: 1000, y: 80}
