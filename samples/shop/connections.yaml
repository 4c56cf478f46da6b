isobar: 1

connections:
  events:
    type: kafka
    properties:
      servers: "${brokers}"
      registry: "${registry}"
