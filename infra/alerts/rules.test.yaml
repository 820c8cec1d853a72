rule_files: [rules.yaml]
evaluation_interval: 1m

tests:
  - name: a sick node is named once, however many replicas report it
    interval: 1m
    input_series:
      - series: tidemark_node_problem{instance="a", node="mad-1", pool="eu", problem="rejecting"}
        values: 3x20
      - series: tidemark_node_problem{instance="b", node="mad-1", pool="eu", problem="rejecting"}
        values: 3x20
      - series: tidemark_node_problem{instance="a", node="mad-2", pool="eu", problem="offline"}
        values: 1x20
      - series: tidemark_node_problem{instance="a", node="mad-3", pool="eu", problem="lagging"}
        values: 1x20
      - series: tidemark_node_problem{instance="a", node="mad-4", pool="eu", problem="config_error"}
        values: 1x20
      - series: tidemark_node_problem{instance="a", node="mad-5", pool="eu", problem="cloned"}
        values: 1x20
      - series: tidemark_rejected_zones
        values: 0x20
    alert_rule_test:
      - alertname: TidemarkNodeRejectsZones
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warning, node: mad-1, pool: eu }
            exp_annotations: { summary: "mad-1 rejects zones that its pool serves: 3" }
      - alertname: TidemarkNodeOffline
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warning, node: mad-2, pool: eu }
            exp_annotations: { summary: "mad-2 has stopped polling" }
      - alertname: TidemarkNodeLagging
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warning, node: mad-3, pool: eu }
            exp_annotations: { summary: "mad-3 polls but does not catch up" }
      - alertname: TidemarkNodeCannotApply
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: critical, node: mad-4, pool: eu }
            exp_annotations: { summary: "mad-4 cannot apply its configuration" }
      - alertname: TidemarkNodeCloned
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warning, node: mad-5, pool: eu }
            exp_annotations: { summary: "Two machines poll as mad-5" }
      - { alertname: TidemarkZoneRejected, eval_time: 20m }
      - { alertname: TidemarkNodeLagging, eval_time: 4m }

  - name: one tenant's rejected zone blames no node
    interval: 1m
    input_series:
      - series: tidemark_rejected_zones{instance="a"}
        values: 1x20
      - series: tidemark_rejected_zones{instance="b"}
        values: 1x20
      - series: tidemark_nodes{status="synced"}
        values: 8x20
      - series: tidemark_nodes{status="lagging"}
        values: 0x20
    alert_rule_test:
      - alertname: TidemarkZoneRejected
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: info }
            exp_annotations: { summary: "Zones that a whole pool rejects: 1" }
      - { alertname: TidemarkNodeRejectsZones, eval_time: 20m }
      - { alertname: TidemarkFleetBehind, eval_time: 20m }

  - name: a pool that rejects everything is not left to its tenants
    interval: 1m
    input_series:
      - series: tidemark_rejected_zones{instance="a"}
        values: 900x20
    alert_rule_test:
      - alertname: TidemarkManyZonesRejected
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: "Whole pools reject 900 zones: suspect the edges' own configuration"

  - name: revoked nodes do not hide a fleet that is behind
    interval: 1m
    input_series:
      - series: tidemark_nodes{status="synced"}
        values: 2x20
      - series: tidemark_nodes{status="offline"}
        values: 1x20
      - series: tidemark_nodes{status="lagging"}
        values: 1x20
      - series: tidemark_nodes{status="revoked"}
        values: 50x20
    alert_rule_test:
      - alertname: TidemarkFleetBehind
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: "50% of the fleet is offline or lagging" }

  - name: a control plane with one good replica of each kind is quiet
    interval: 1m
    input_series:
      - series: tidemark_gateway_recording{instance="a"}
        values: 1x20
      - series: tidemark_gateway_recording{instance="b"}
        values: 0x20
      - series: tidemark_status_publisher{instance="a"}
        values: 1x20
      - series: tidemark_status_publisher{instance="b"}
        values: 0x20
      - series: tidemark_config_relay_backlog{instance="a"}
        values: 0x20
      - series: tidemark_config_relay_backlog{instance="b"}
        values: 40x20
      - series: tidemark_gateway_index_lag_seconds
        values: 1x20
      - series: tidemark_gateway_polls_total
        values: 0+100x20
      - series: tidemark_gateway_failed_polls_total{status="401"}
        values: 0+50x20
    alert_rule_test:
      - { alertname: TidemarkNotRecording, eval_time: 20m }
      - { alertname: TidemarkNoPublisher, eval_time: 20m }
      - { alertname: TidemarkRelayStuck, eval_time: 20m }
      - { alertname: TidemarkIndexStale, eval_time: 20m }
      - { alertname: TidemarkPollsFailing, eval_time: 20m }

  - name: a control plane without its stores
    interval: 1m
    input_series:
      - series: up{job="tidemark", instance="a"}
        values: 0x20
      - series: tidemark_gateway_recording
        values: 0x20
      - series: tidemark_config_relay_backlog
        values: 4x20
      - series: tidemark_propagation_index_lag_seconds{instance="b"}
        values: 0+60x20
      - series: tidemark_gateway_polls_total
        values: 0+100x20
      - series: tidemark_gateway_failed_polls_total{status="503"}
        values: 0+50x20
    alert_rule_test:
      - alertname: TidemarkReplicaDown
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warning, job: tidemark, instance: a }
            exp_annotations: { summary: "a cannot be scraped" }
      - alertname: TidemarkNotRecording
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: "No gateway is recording polls in Redis" }
      - alertname: TidemarkNoPublisher
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: "No replica is publishing status events" }
      - alertname: TidemarkRelayStuck
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: "Changes are not reaching JetStream" }
      - alertname: TidemarkIndexStale
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: critical, instance: b }
            exp_annotations: { summary: "b cannot reach config through NATS, or config Postgres" }
      - alertname: TidemarkPollsFailing
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: "Gateways are failing more than 5% of polls" }

  - name: a long pause and an unconfirmed withdrawal alert, and a long bake does not
    interval: 1m
    input_series:
      - series: tidemark_rollout_oldest_step_seconds{instance="a", state="running"}
        values: 7200+60x70
      - series: tidemark_rollout_oldest_step_seconds{instance="a", state="paused"}
        values: 0+60x70
      - series: tidemark_rollout_oldest_step_seconds{instance="a", state="aborted"}
        values: 0+60x70
    alert_rule_test:
      - alertname: TidemarkRolloutPaused
        eval_time: 59m
        exp_alerts: []
      - alertname: TidemarkRolloutPaused
        eval_time: 61m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: "A rollout has been paused for 1h 1m 0s" }
      - alertname: TidemarkRolloutNotWithdrawn
        eval_time: 9m
        exp_alerts: []
      - alertname: TidemarkRolloutNotWithdrawn
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              { summary: "A node may still serve a change that was aborted 11m 0s ago" }

  - name: a certificate is expiring and then expired, once, whatever the other replicas have counted
    interval: 1m
    input_series:
      - series: tidemark_certificates_expiring{instance="a"}
        values: 1x60
      - series: tidemark_certificates_expiring{instance="b"}
        values: 1x60
      - series: tidemark_certificates_expiring{instance="c"}
        values: _x18 NaN NaN NaN _x8 NaN NaN NaN
      - series: tidemark_certificates_expired{instance="a"}
        values: 0x29 1x30
      - series: tidemark_certificates_expired{instance="b"}
        values: 0x29 1x30
      - series: tidemark_certificates_expired{instance="c"}
        values: _x18 NaN NaN NaN _x8 NaN NaN NaN
    alert_rule_test:
      - alertname: TidemarkCertificateExpiring
        eval_time: 14m
        exp_alerts: []
      - alertname: TidemarkCertificateExpiring
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: "Certificates that expire soon: 1" }
      - alertname: TidemarkCertificateExpired
        eval_time: 20m
        exp_alerts: []
      - alertname: TidemarkCertificateExpiring
        eval_time: 31m
        exp_alerts: []
      - alertname: TidemarkCertificateExpired
        eval_time: 31m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: "Certificates that have expired: 1" }

  - name: an hour of failing issuance alerts, even across a restart, until it succeeds
    interval: 1m
    input_series:
      - series: tidemark_certificates_failing{instance="a"}
        values: 2x29 NaN 2x39 0x10
      - series: tidemark_certificates_failing{instance="b"}
        values: 2x29 NaN 2x39 0x10
    alert_rule_test:
      - alertname: TidemarkIssuanceFailing
        eval_time: 59m
        exp_alerts: []
      - alertname: TidemarkIssuanceFailing
        eval_time: 61m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: "Zones that cannot get a certificate: 2" }
      - alertname: TidemarkIssuanceFailing
        eval_time: 76m
        exp_alerts: []

  - name: signatures that run out alert once they have for a while
    interval: 1m
    input_series:
      - series: tidemark_signatures_expiring{instance="a"}
        values: NaN 0x9 2x30
    alert_rule_test:
      - alertname: TidemarkSignaturesExpiring
        eval_time: 20m
        exp_alerts: []
      - alertname: TidemarkSignaturesExpiring
        eval_time: 30m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: "Zones whose DNSSEC signatures run out within 14 days: 2" }

  - name: certificates that have not been counted yet do not alert
    interval: 5m
    input_series:
      - series: tidemark_certificates_expiring{instance="a"}
        values: NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN
      - series: tidemark_certificates_expired{instance="a"}
        values: NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN
      - series: tidemark_certificates_failing{instance="a"}
        values: NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN
    alert_rule_test:
      - alertname: TidemarkCertificateExpiring
        eval_time: 65m
        exp_alerts: []
      - alertname: TidemarkCertificateExpired
        eval_time: 65m
        exp_alerts: []
      - alertname: TidemarkIssuanceFailing
        eval_time: 65m
        exp_alerts: []
