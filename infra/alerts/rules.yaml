# Scrape every replica under the job name "tidemark". See docs/operating/monitoring.md.
# Every propagation replica reports the whole fleet, hence max and not sum.
groups:
  - name: tidemark-fleet
    rules:
      - alert: TidemarkNodeOffline
        expr: max by (node, pool) (tidemark_node_problem{problem="offline"}) > 0
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.node }} has stopped polling"

      - alert: TidemarkNodeLagging
        expr: max by (node, pool) (tidemark_node_problem{problem="lagging"}) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.node }} polls but does not catch up"

      - alert: TidemarkNodeCannotApply
        expr: max by (node, pool) (tidemark_node_problem{problem="config_error"}) > 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.node }} cannot apply its configuration"

      - alert: TidemarkNodeRejectsZones
        expr: max by (node, pool) (tidemark_node_problem{problem="rejecting"}) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.node }} rejects zones that its pool serves: {{ $value }}"

      - alert: TidemarkNodeCloned
        expr: max by (node, pool) (tidemark_node_problem{problem="cloned"}) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "Two machines poll as {{ $labels.node }}"

      - alert: TidemarkZoneRejected
        expr: max(tidemark_rejected_zones) > 0
        for: 15m
        labels: { severity: info }
        annotations:
          summary: "Zones that a whole pool rejects: {{ $value }}"

      - alert: TidemarkManyZonesRejected
        expr: max(tidemark_rejected_zones) > 50
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "Whole pools reject {{ $value }} zones: suspect the edges' own configuration"

      - alert: TidemarkFleetBehind
        expr: |
          sum(max by (status) (tidemark_nodes{status=~"offline|lagging"}))
            / sum(max by (status) (tidemark_nodes{status!="revoked"})) > 0.25
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "{{ $value | humanizePercentage }} of the fleet is offline or lagging"

  - name: tidemark-rollouts
    rules:
      - alert: TidemarkRolloutPaused
        expr: max(tidemark_rollout_oldest_step_seconds{state="paused"}) > 3600
        labels: { severity: warning }
        annotations:
          summary: "A rollout has been paused for {{ $value | humanizeDuration }}"

      - alert: TidemarkRolloutNotWithdrawn
        expr: max(tidemark_rollout_oldest_step_seconds{state="aborted"}) > 600
        labels: { severity: warning }
        annotations:
          summary: "A node may still serve a change that was aborted {{ $value | humanizeDuration }} ago"

  # Every config replica reports the same counts, and NaN until its first. max passes over a NaN.
  - name: tidemark-certificates
    rules:
      # The first gauge includes the expired ones, which have an alert of their own.
      - alert: TidemarkCertificateExpiring
        expr: max(tidemark_certificates_expiring - tidemark_certificates_expired) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "Certificates that expire soon: {{ $value }}"

      - alert: TidemarkCertificateExpired
        expr: max(tidemark_certificates_expired) > 0
        labels: { severity: critical }
        annotations:
          summary: "Certificates that have expired: {{ $value }}"

      # Looks back, so that restarting every replica does not start the hour again.
      - alert: TidemarkIssuanceFailing
        expr: max(max_over_time(tidemark_certificates_failing[3m])) > 0
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: "Zones that cannot get a certificate: {{ $value }}"

      # By what nodes have confirmed, so a node that is cut off fires it as a stopped signer does.
      - alert: TidemarkSignaturesExpiring
        expr: max(tidemark_signatures_expiring) > 0
        for: 15m
        labels: { severity: critical }
        annotations:
          summary: "Zones whose DNSSEC signatures run out within 14 days: {{ $value }}"

  - name: tidemark-control-plane
    rules:
      - alert: TidemarkReplicaDown
        expr: up{job="tidemark"} == 0
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} cannot be scraped"

      - alert: TidemarkNotRecording
        expr: absent(tidemark_gateway_recording == 1)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No gateway is recording polls in Redis

      - alert: TidemarkIndexStale
        expr: tidemark_gateway_index_lag_seconds > 10 or tidemark_propagation_index_lag_seconds > 10
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} cannot reach config through NATS, or config Postgres"

      - alert: TidemarkRelayStuck
        expr: min(min_over_time(tidemark_config_relay_backlog[2m])) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Changes are not reaching JetStream

      - alert: TidemarkNoPublisher
        expr: absent(tidemark_status_publisher == 1)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No replica is publishing status events

      - alert: TidemarkPollsFailing
        expr: |
          sum(rate(tidemark_gateway_failed_polls_total{status=~"5.."}[5m]))
            > 0.05 * sum(rate(tidemark_gateway_polls_total[5m]))
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Gateways are failing more than 5% of polls
