version: 1
ui: "https://storm.example.com/ui"
uiAuth: "basic"
uiUser: "ada"
nimbus:
- "nimbus-1.example.com:6627"
- "nimbus-2.example.com:6628"
nimbusAuth: "digest"
nimbusUser: "deployer"
hostMap:
  worker-1: "192.0.2.11"
logHosts:
- "*.logs.example.com"
workerJava: 21
parameters:
  brokers: "kafka.example.com:9093"
  least: "010"
