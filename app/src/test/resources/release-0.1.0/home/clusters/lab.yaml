version: 1
ui: "http://lab.example.com:8080"
uiAuth: "none"
nimbusAuth: "none"
workerJava: 17
