# promtool test rules deploy/alerts_test.yml
rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - name: an hour with one deployment, one dead worker and short bursts of trouble is quiet
    interval: 1m
    input_series:
      - {series: 'up{job="titlebout", instance="a"}', values: 1x9 0 1x50}
      - {series: 'up{job="other", instance="b"}', values: 0x60}
      - {series: 'titlebout_workers{instance="a"}', values: 2x60}
      - {series: 'titlebout_workers_ready{instance="a"}', values: 2x9 _ 0 1 2x48}
      - {series: 'titlebout_worker_restarts_total{instance="a"}', values: 0x14 1x45}
      - {series: 'titlebout_database_up{instance="a"}', values: 2x30 0 2x28}
      - {series: 'titlebout_database_errors_total{instance="a"}', values: 0x30 40x29}
      - series: process_start_time_seconds{job="titlebout", instance="a", worker="supervisor"}
        values: 0x9 600x50
      - {series: 'process_start_time_seconds{job="other", instance="b"}', values: 0+60x60}
      - {series: 'titlebout_calls_total{instance="a", code="OK"}', values: 0+6000x60}
      - {series: 'titlebout_calls_total{instance="a", code="INVALID_ARGUMENT"}', values: 0+600x60}
      - {series: 'titlebout_calls_total{instance="a", code="INTERNAL"}', values: 0x60}
      - series: titlebout_refusals_total{instance="a", reason="OVERLOADED"}
        values: 0x20 0+500x4 2000x35
      - {series: 'titlebout_refusals_total{instance="a", reason="OUT_OF_RANGE"}', values: 0+600x60}
      - {series: 'titlebout_refusals_total{instance="a", reason="API_KEY_MISSING"}', values: 0+9x60}
      - series: titlebout_call_seconds_bucket{instance="a", method="Resolve", le="0.01"}
        values: 0+995x60
      - series: titlebout_call_seconds_bucket{instance="a", method="Resolve", le="0.025"}
        values: 0+1000x60
      - series: titlebout_call_seconds_bucket{instance="a", method="Resolve", le="+Inf"}
        values: 0+1000x60
      - series: titlebout_call_seconds_bucket{instance="a", method="RunTournament", le="0.025"}
        values: 0x60
      - series: titlebout_call_seconds_bucket{instance="a", method="RunTournament", le="+Inf"}
        values: 0+100x60
    promql_expr_test:
      - expr: count_over_time(ALERTS{alertstate="firing"}[1h])
        eval_time: 1h
        exp_samples: []

  - name: one replica stops answering
    interval: 1m
    input_series:
      - {series: 'up{job="titlebout", instance="a"}', values: 1 0 0}
      - {series: 'up{job="titlebout", instance="b"}', values: 1 1 1}
    alert_rule_test:
      - alertname: TitleboutDown
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: critical, job: titlebout, instance: a}
            exp_annotations: {summary: a is out of reach.}

  - name: the list of replicas is empty
    interval: 1m
    alert_rule_test:
      - alertname: TitleboutDown
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: critical, job: titlebout}
            exp_annotations: {summary: Every replica is out of reach.}

  - name: a worker stays away
    interval: 1m
    input_series:
      - {series: 'titlebout_workers{instance="a"}', values: 2x6}
      - {series: 'titlebout_workers_ready{instance="a"}', values: 2 1x5}
    alert_rule_test:
      - alertname: TitleboutNotReady
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: a has workers that are missing or not ready.}

  - name: a worker, a lone server and a supervisor each die once a minute
    interval: 1m
    input_series:
      - {series: 'titlebout_worker_restarts_total{instance="a"}', values: 0+1x5}
      - {series: 'process_start_time_seconds{job="titlebout", instance="b"}', values: 0+60x5}
      - series: process_start_time_seconds{job="titlebout", instance="c", worker="supervisor"}
        values: 0+60x5
    alert_rule_test:
      - alertname: TitleboutCrashLoop
        eval_time: 5m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations: {summary: a keeps restarting.}
          - exp_labels: {severity: critical, instance: b}
            exp_annotations: {summary: b keeps restarting.}
          - exp_labels: {severity: critical, instance: c}
            exp_annotations: {summary: c keeps restarting.}

  - name: a single call meets a fault
    interval: 1m
    input_series:
      - series: titlebout_calls_total{instance="a", method="GetOdds", code="INTERNAL"}
        values: 0 0 1
    alert_rule_test:
      - alertname: TitleboutInternalErrors
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, method: GetOdds}
            exp_annotations: {summary: GetOdds met a fault in the server on a.}

  - name: a call finds no descriptor
    interval: 1m
    input_series:
      - {series: 'titlebout_refusals_total{instance="a", reason="SERVER_TROUBLE"}', values: 0 0 1}
    alert_rule_test:
      - alertname: TitleboutOutOfResources
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: "a is short of descriptors, memory or threads."}

  - name: the queue stays full
    interval: 1m
    input_series:
      - {series: 'titlebout_refusals_total{instance="a", reason="OVERLOADED"}', values: 0+5x12}
    alert_rule_test:
      - alertname: TitleboutOverloaded
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: a keeps refusing simulations.}

  - name: two checks in a hundred are slow
    interval: 1m
    input_series:
      - series: titlebout_call_seconds_bucket{instance="a", method="Resolve", le="0.01"}
        values: 0+980x12
      - series: titlebout_call_seconds_bucket{instance="a", method="Resolve", le="0.025"}
        values: 0+1000x12
      - series: titlebout_call_seconds_bucket{instance="a", method="Resolve", le="+Inf"}
        values: 0+1000x12
    alert_rule_test:
      - alertname: TitleboutSlowChecks
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: One check in a hundred takes over 10 ms on a.}

  - name: missing and wrong keys add up over the replicas
    interval: 1m
    input_series:
      - {series: 'titlebout_refusals_total{instance="a", reason="API_KEY_MISSING"}', values: 0+40x12}
      - {series: 'titlebout_refusals_total{instance="b", reason="API_KEY_INVALID"}', values: 0+40x12}
    alert_rule_test:
      - alertname: TitleboutKeysRefused
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: More than one call a second has no valid key.}

  - name: one certificate has 13 days left and another 15
    interval: 1m
    input_series:
      - {series: 'titlebout_certificate_expiry_seconds{instance="a"}', values: 1123200x2}
      - {series: 'titlebout_certificate_expiry_seconds{instance="b"}', values: 1296000x2}
    alert_rule_test:
      - alertname: TitleboutCertificateExpiring
        eval_time: 1m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: The certificate of a has under 14 days left.}

  - name: one replica loses the database, a worker of another does, and a third cannot write
    interval: 1m
    input_series:
      - {series: 'titlebout_database_up{instance="a"}', values: 1 0x7}
      - {series: 'titlebout_database_errors_total{instance="a"}', values: 0+60x8}
      - {series: 'titlebout_workers_ready{instance="b"}', values: 2x8}
      - {series: 'titlebout_database_up{instance="b"}', values: 2 1x7}
      - {series: 'titlebout_database_up{instance="c"}', values: 1x8}
      - {series: 'titlebout_database_errors_total{instance="c"}', values: 0+5x8}
    alert_rule_test:
      - alertname: TitleboutDatabaseDown
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations: {summary: a cannot reach the games database.}
          - exp_labels: {severity: critical, instance: b}
            exp_annotations: {summary: b cannot reach the games database.}
      - alertname: TitleboutDatabaseErrors
        eval_time: 8m
        exp_alerts:
          - exp_labels: {severity: critical, instance: c}
            exp_annotations: {summary: Queries of the games database keep failing on c.}
