#!/bin/sh
#SBATCH --job-name=rvf-shard
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --requeue
#SBATCH --output=shard-%a.log
#SBATCH --open-mode=append
#
# One task of the array that submit.sh starts. Arguments: RVF CONFIG SHARDS.
# A shard is written all or nothing, so a task can be killed and run again.
set -eu
rvf=$1 config=$2 count=$3 index=$SLURM_ARRAY_TASK_ID

# Not every cluster confines a job to its allocation, so tell rvf what it is.
set -- --jobs "$SLURM_CPUS_ON_NODE"
megabytes=${SLURM_MEM_PER_NODE:-$((${SLURM_MEM_PER_CPU:-0} * SLURM_CPUS_ON_NODE))}
if [ "$megabytes" -gt 0 ]; then
	set -- "$@" --memory "${megabytes}MiB"
fi

echo "shard $index/$count, attempt $((${SLURM_RESTART_COUNT:-0} + 1))"
exec "$rvf" run "$config" --shard "$index/$count" --out "shard-$index-of-$count" "$@"
