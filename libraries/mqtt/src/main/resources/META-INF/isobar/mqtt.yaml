api: 1
name: MQTT

components:
  source:
    kind: source
    class: dev.isobar.mqtt.MqttSource
    name: MQTT source
    icon: radio
    summary: Subscribes to a topic
    help: >-
      Emits each message, and acknowledges it to the broker once the whole topology has processed it. The broker keeps
      what comes while the source is away, up to its own limit. It needs MQTT 5.
    connection:
      class: dev.isobar.mqtt.MqttBroker
      properties:
        url:
          type: address
          label: Broker
          required: true
          default: mqtt://localhost:1883
          pattern: 'mqtts?://[^/?#@\s]+/?'
          expected: mqtt://host:port, or mqtts://host:port for TLS
          help: mqtt://host:port, or mqtts://host:port for TLS.
        user: {type: text, label: User, fold: Login}
        password: {type: secret, label: Password, fold: Login}
    properties:
      topic:
        type: text
        label: Topic
        required: true
        pattern: '(?:(?:[^/+#]*+|\+)/)*+(?:[^/+#]*+|\+|#)'
        expected: 'a topic, in which + stands for one whole level, and a last # for all the rest'
        help: 'Such as sensors/+/temperature. A + stands for one level, and a last # for all the rest.'
      client-id:
        type: text
        label: Client id
        required: true
        help: Names this source's session at the broker, so nothing else may use it. A trial run has a session of its own.
      session-expiry:
        type: duration
        label: Keep the session for
        fold: More options
        required: true
        default: 7d
        help: How long the broker collects messages while the source is away.
      topic-field:
        type: field-name
        label: Topic field
        fold: More options
        help: Adds a field of this name, with each message's topic.
    format: true
    output:
      - format
      - {named-by: topic-field, type: string}
    positions: splits
    confirms: true
    single: true
    caveat:
      label: A crash may repeat records
      text: >-
        MQTT gives messages no positions. Those that were not yet acknowledged when a worker or the connection failed come
        again, and count again. A sink that upserts by an id in the message keeps one row for each.

  sink:
    kind: sink
    class: dev.isobar.mqtt.MqttSink
    name: MQTT sink
    icon: radio
    summary: Publishes to a topic
    help: >-
      Publishes each tuple at QoS 1, and acks it once the broker has it. One that the broker finds too large or invalid is
      rejected. It needs MQTT 5.
    connection:
      class: dev.isobar.mqtt.MqttBroker
      properties:
        url:
          type: address
          label: Broker
          required: true
          default: mqtt://localhost:1883
          pattern: 'mqtts?://[^/?#@\s]+/?'
          expected: mqtt://host:port, or mqtts://host:port for TLS
          help: mqtt://host:port, or mqtts://host:port for TLS.
        user: {type: text, label: User, fold: Login}
        password: {type: secret, label: Password, fold: Login}
    properties:
      topic:
        type: text
        label: Topic
        required: true
        pattern: '[^+#]+'
        expected: 'a topic without the wildcards + and #'
      subtopic:
        type: input-field
        label: Subtopic
        accepts: [string, long, boolean, date]
        help: Its value is added to the topic as one more level, as in alerts/berlin.
      retain:
        type: flag
        label: Retain
        fold: More options
        help: The broker keeps each topic's last message, and gives it to each new subscriber.
    format: true
    ordered: true
