#!/usr/bin/env bash
# Runs rllib.py on a Ray cluster of two nodes on this Linux machine. Both are in a new network
# namespace, so Ray can reach nothing else, and they end with this script.
set -euo pipefail
if [ "${1:-}" != --inside ]; then
  exec unshare --map-root-user --net --pid --fork --kill-child --mount-proc bash "$0" --inside "$@"
fi
shift

ip link set lo up
ip address add 10.77.0.1/32 dev lo
ip address add 10.77.0.2/32 dev lo
export RAY_USAGE_STATS_ENABLED=0 OMP_NUM_THREADS=1
# The nodes of this cluster know each other by a token that lasts only as long as it does.
RAY_AUTH_TOKEN=$(python -c "import secrets; print(secrets.token_hex(32))")
export RAY_AUTH_MODE=token RAY_AUTH_TOKEN
node=(--num-cpus 1 --object-store-memory 200000000 --disable-usage-stats)
ray start --head --node-ip-address 10.77.0.1 --port 6379 --include-dashboard false "${node[@]}"
ray start --address 10.77.0.1:6379 --node-ip-address 10.77.0.2 "${node[@]}"
python "$(dirname "$0")/rllib.py" --address 10.77.0.1:6379 "$@"
