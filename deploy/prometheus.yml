# Scrapes every replica in targets.yml. See docs/deployment.md.
global:
  scrape_interval: 5s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: titlebout
    file_sd_configs:
      - files: [targets.yml]
    # For replicas that have API keys:
    #authorization:
    #  credentials_file: api-key
    # For replicas that have --tls-cert. The last two lines are for --tls-client-ca.
    #scheme: https
    #tls_config:
    #  ca_file: ca.pem
    #  cert_file: client.pem
    #  key_file: client.key
