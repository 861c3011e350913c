#!/bin/sh
# Runs an experiment on Slurm: an array of shards, then the job that merges them.
set -eu

usage() {
	cat >&2 <<-END
		usage: $0 CONFIG SHARDS OUT [SBATCH-OPTION...]

		The options go to both jobs, as in --partition=short --cpus-per-task=8 --mem=16G.
		RVF names the program (default: rvf on PATH). AT_ONCE limits the shards that run at one time.
	END
	exit 2
}

fail() {
	printf '%s: %s\n' "$0" "$1" >&2
	exit 1
}

absolute() {
	case $1 in
	/*) printf '%s\n' "$1" ;;
	*) printf '%s\n' "$PWD/$1" ;;
	esac
}

[ $# -ge 3 ] || usage
case $2 in '' | 0* | *[!0-9]*) usage ;; esac
config=$(absolute "$1")
count=$2
out=$(absolute "$3")
shift 3
scripts=$(absolute "$(dirname "$0")")
[ -f "$config" ] || fail "there is no configuration $config"
rvf=$(command -v "${RVF:-rvf}") || fail "cannot find ${RVF:-rvf}; put rvf on PATH, or set RVF to its path"
rvf=$(absolute "$rvf")

# Within another job, these would be handed on, and taken for the memory that the new jobs were granted.
unset SLURM_MEM_PER_NODE SLURM_MEM_PER_CPU SLURM_MEM_PER_GPU

# Each submission has its own folder, so that no earlier shard can stand in for one that fails.
shards=$out/shards-$(date +%Y%m%d-%H%M%S)-$$
mkdir -p "$shards"
logs=$(printf '%s\n' "$shards" | sed 's/%/%%/g') # Slurm takes the whole path of a log for a pattern

if ! array=$(sbatch --parsable --chdir="$shards" --output="$logs/shard-%a.log" "$@" --array="1-$count${AT_ONCE:+%$AT_ONCE}" \
	"$scripts/shard.sbatch" "$rvf" "$config" "$count"); then
	rmdir "$shards"
	fail "Slurm refused the array; see its message above"
fi
array=${array%%;*} # --parsable prints ID or ID;CLUSTER

# afterany, not afterok: a shard that lists a failure exits with 1 and must
# still be merged, and the merge is what names a shard that is missing.
merge=$(sbatch --parsable --chdir="$shards" --output="$logs/merge.log" "$@" --dependency="afterany:$array" \
	"$scripts/merge.sbatch" "$rvf" "$config" "$out") ||
	fail "Slurm refused the merge. When job $array has ended, run: rvf merge '$shards' --out '$out'"

printf 'shards: job %s\nmerge: job %s\nlogs: %s\n' "$array" "${merge%%;*}" "$shards"
