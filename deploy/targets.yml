# The --metrics-port of each replica. Prometheus notices a change here by itself.
- targets: ["127.0.0.1:9464", "127.0.0.1:9465"]
