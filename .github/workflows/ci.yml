name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      # The dependencies take 11 GB and the builds 3 GB, and a runner promises only 14 GB in all.
      - name: Free disk space
        run: sudo rm -rf /usr/local/lib/android /usr/local/.ghcup /usr/share/dotnet

      # The runner comes with conda. micromamba is a single file, so a container can borrow it.
      - name: Install micromamba
        run: >-
          "$CONDA/bin/conda" create --yes --quiet --prefix "$RUNNER_TEMP/micromamba"
          --override-channels --channel conda-forge micromamba=2.9.0

      # GCC 12's sanitizers cannot start with more than 28 bits of address randomisation, and a
      # container may not turn it off.
      - name: Narrow the address randomisation
        run: sudo sysctl vm.mmap_rnd_bits=28

      # Debian 12 is the system that the tests are written for, and scripts/setup takes Level Zero's
      # current headers from its mirror. --init reaps the processes that the tests orphan.
      - name: Run .ci/run on Debian 12
        run: |
          docker run --rm --init \
            --volume "$PWD:/urchin" --workdir /urchin \
            --volume "$RUNNER_TEMP/micromamba/bin/micromamba:/usr/local/bin/micromamba:ro" \
            --env DEBIAN_FRONTEND=noninteractive --env LANG=C.UTF-8 --env PIP_NO_CACHE_DIR=1 \
            debian:12 bash -euc '
              apt-get update -qq
              apt-get install -qq -y --no-install-recommends ca-certificates git
              git config --global --add safe.directory /urchin
              .ci/run
            '
