#!/usr/bin/env bash
# Runs one shard or the merge for `submit`. Options of `submit` override these.
#SBATCH --job-name=zonoset
#SBATCH --cpus-per-task=1
#SBATCH --time=04:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@60

# Slurm requeues a job that it pre-empts, but not one that runs out of time. Either way the next run
# resumes from the checkpoint.
trap 'scontrol requeue "$SLURM_JOB_ID"' USR1

echo "start $((${SLURM_RESTART_COUNT:-0} + 1))"
"${@/#TASK\//${SLURM_ARRAY_TASK_ID:-}/}" --threads "${SLURM_CPUS_PER_TASK:-1}" &
# A signal ends `wait` early.
while wait $!; status=$?; kill -0 $! 2>/dev/null; do :; done
exit "$status"
