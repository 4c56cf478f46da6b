version: 1
ui: "https://staging.example.com:8443"
uiAuth: "bearer"
nimbus:
- "staging.example.com:6627"
nimbusAuth: "tls"
trust: "/home/user/certs/ca.pem"
keyStore: "/home/user/certs/client.p12"
workerJava: 17
