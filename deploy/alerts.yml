# docs/deployment.md says what to do about each alert, and alerts_test.yml makes each one fire.
groups:
  - name: titlebout
    rules:
      - alert: TitleboutDown
        expr: up{job="titlebout"} == 0 or absent(up{job="titlebout"})
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: '{{ or $labels.instance "Every replica" }} is out of reach.'

      - alert: TitleboutNotReady
        expr: titlebout_workers_ready < titlebout_workers
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has workers that are missing or not ready."

      # A server with one worker has no supervisor, so its crashes show as new start times.
      - alert: TitleboutCrashLoop
        expr: >
          sum by (instance) (increase(titlebout_worker_restarts_total[10m])) > 3
          or sum by (instance) (
            changes(process_start_time_seconds{job="titlebout", worker=~"|supervisor"}[10m])
          ) > 3
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} keeps restarting."

      - alert: TitleboutInternalErrors
        expr: sum by (instance, method) (increase(titlebout_calls_total{code="INTERNAL"}[10m])) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.method }} met a fault in the server on {{ $labels.instance }}."

      - alert: TitleboutOutOfResources
        expr: sum by (instance) (increase(titlebout_refusals_total{reason="SERVER_TROUBLE"}[10m])) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} is short of descriptors, memory or threads."

      - alert: TitleboutOverloaded
        expr: sum by (instance) (rate(titlebout_refusals_total{reason="OVERLOADED"}[2m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} keeps refusing simulations."

      - alert: TitleboutSlowChecks
        expr: >
          histogram_quantile(0.99,
            sum by (instance, le) (rate(titlebout_call_seconds_bucket{method="Resolve"}[5m]))
          ) > 0.01
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "One check in a hundred takes over 10 ms on {{ $labels.instance }}."

      - alert: TitleboutCertificateExpiring
        expr: titlebout_certificate_expiry_seconds - time() < 14 * 86400
        labels: {severity: warning}
        annotations:
          summary: "The certificate of {{ $labels.instance }} has under 14 days left."

      - alert: TitleboutKeysRefused
        expr: sum(rate(titlebout_refusals_total{reason=~"API_KEY_MISSING|API_KEY_INVALID"}[2m])) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "More than one call a second has no valid key."

      - alert: TitleboutDatabaseDown
        expr: titlebout_database_up < titlebout_workers_ready or titlebout_database_up == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot reach the games database."

      # With a full disk the database still answers, and only the orders fail.
      - alert: TitleboutDatabaseErrors
        expr: rate(titlebout_database_errors_total[2m]) > 0 and titlebout_database_up > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "Queries of the games database keep failing on {{ $labels.instance }}."
