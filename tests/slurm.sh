#!/usr/bin/env bash
# Tests search/slurm against the cluster of .ci/with-slurm. The argument is the path of zonoset.
set -euo pipefail
ZONOSET=$(realpath "$1") submit=$(realpath "$(dirname "$0")/../search/slurm/submit")
export ZONOSET
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

await() {
  for _ in $(seq 1800); do
    if "$@" 2>/dev/null; then return; fi
    sleep 0.1
  done
  squeue >&2
  tail ./*/logs/* >&2
  echo "FAILED: waited in vain for $*" >&2
  exit 1
}
has_ended() { [ -z "$(squeue --noheader)" ]; }

echo "Shards that are pre-empted or run out of time resume, and merge to the answer of a single run"
printf 'question = "slice-search"\ndimension = 9\nplanes = 6\neffort = 8\n' >"long search.toml"
read -r array _ < <("$submit" "long search.toml" "on cluster" 2)
await test -f "on cluster/long search.shard-0-of-2.json" -a -f "on cluster/long search.shard-1-of-2.json"
# This is the signal that comes before the time limit. The urgent job then displaces the other shard.
scancel --batch --signal=USR1 "${array}_0"
sbatch --quiet --partition=urgent --cpus-per-task=2 --output=/dev/null --wrap=true
"$ZONOSET" run "long search.toml" --out alone --threads 1 >/dev/null
await has_ended
for shard in 0 1; do grep -q "start 2" "on cluster/logs/shard-$shard.log"; done
for file in answer cert; do cmp {alone,"on cluster"}/"long search.$file.json"; done

echo "The merge names a shard that failed"
printf 'question = "threshold-count"\ninputs = 7\n' >count.toml
mkdir damaged
echo '{"format":' >damaged/count.shard-1-of-2.json
"$submit" count.toml damaged 2 >/dev/null
await has_ended
grep -q "shard 1/2 is missing" damaged/logs/merge.log
test ! -e damaged/count.answer.json
echo ok
