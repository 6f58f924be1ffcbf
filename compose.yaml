# The same scripts for a machine with Docker and no bench. See docs/development.md.
x-bench: &bench
  image: frappe/erpnext:${ERPNEXT_VERSION:-v16}
  # The scripts install MariaDB, Redis and Chromium as they need them.
  user: root
  init: true
  # Every server listens on loopback only, so a published port would reach none.
  network_mode: host
  working_dir: /erp-wall
  environment:
    BENCH: /home/frappe/frappe-bench
    VENV: /root/.cache/erp-wall-venv
  volumes:
    - .:/erp-wall
    - cache:/root/.cache

services:
  demo:
    <<: *bench
    command: [sh, -c, "apt-get update -qq && apt-get install -qq make procps && make demo && sleep infinity"]
    pre_stop:
      - command: [make, demo-stop]

  test:
    <<: *bench
    command: [sh, -c, "apt-get update -qq && apt-get install -qq make procps && make test"]

volumes:
  cache:
