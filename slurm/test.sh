#!/bin/bash
# Tests submit.sh on a real one-node Slurm: one task is killed in mid-computation
# and requeued, one network is unreadable, and the merge must equal a single run.
#
# usage: slurm/test.sh RVF
# Needs root, and Debian's slurm-wlm, munge and iproute2. The daemons get their own
# configuration, key and state in a temporary folder, a network with nothing but
# loopback, and a process namespace, so that they all end with this script.
set -euo pipefail

scripts=$(dirname "$(realpath "$0")")
RVF=$(realpath "${1:?usage: $0 RVF}")
export RVF

if [ $$ -ne 1 ] || [ $# -eq 1 ]; then
	work=$(mktemp -d)
	trap 'jobs -pr | xargs -r kill -KILL; wait; rm -rf "$work"' EXIT
	unshare --net --uts --pid --fork --mount-proc --kill-child "$0" "$RVF" "$work" &
	wait $!
	exit
fi
work=$2
study="mon étude 100%j"
cd "$work"
unset "${!SLURM_@}" "${!SBATCH_@}"
export SLURM_CONF=$work/slurm.conf

fail() {
	echo "FAIL: $1" >&2
	find "$work" -name '*.log' -exec tail -v -n 15 {} + >&2
	exit 1
}

# await WHAT COMMAND... polls until the command succeeds.
await() {
	local deadline=$((SECONDS + 120))
	until "${@:2}" >/dev/null 2>&1; do
		((SECONDS < deadline)) || fail "waited in vain for $1"
		sleep 0.2
	done
}

start_slurm() {
	hostname localhost
	ip link set lo up
	ip address add 127.0.0.2/8 dev lo # getaddrinfo offers no IPv4 while 127.0.0.1 is the only address
	mkdir state spool
	cat >slurm.conf <<-END
		ClusterName=rvf-test
		SlurmctldHost=localhost(127.0.0.1)
		CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
		SlurmUser=root
		AuthInfo=socket=$work/munge.socket,cred_expire=5
		StateSaveLocation=$work/state
		SlurmdSpoolDir=$work/spool
		SlurmctldPidFile=$work/slurmctld.pid
		SlurmdPidFile=$work/slurmd.pid
		ProctrackType=proctrack/linuxproc
		TaskPlugin=task/none
		MpiDefault=none
		MailProg=/bin/true
		SelectType=select/cons_tres
		SelectTypeParameters=CR_CPU_Memory
		SchedulerParameters=sched_interval=1,batch_sched_delay=0
		SlurmdParameters=config_overrides
		NodeName=localhost NodeAddr=127.0.0.1 CPUs=2 RealMemory=2048
		PartitionName=test Nodes=localhost Default=YES
	END
	mungekey --create --keyfile="$work/munge.key"
	# --force, since only root can enter the socket's folder.
	munged --foreground --force --key-file="$work/munge.key" --socket="$work/munge.socket" \
		--pid-file="$work/munged.pid" --seed-file="$work/munged.seed" >munged.log 2>&1 &
	await munge test -S munge.socket
	slurmctld -D >slurmctld.log 2>&1 &
	slurmd -D >slurmd.log 2>&1 &
	await "the node" node_is_idle
	if ss --no-header --listening --tcp --numeric | grep -v ' 127\.0\.0\.1:'; then
		fail "a daemon listens beyond 127.0.0.1"
	fi
}

node_is_idle() { [ "$(sinfo --noheader --format=%T)" = idle ]; }
queue_is_empty() { jobs=$(squeue --noheader) && [ -z "$jobs" ]; }

write_experiment() {
	mkdir "$study"
	cd "$study"
	for version in 1 2 3 4 5 6 7 8; do
		awk -v seed=$version 'BEGIN {
			srand(seed); print "source,target,weight"
			for (i = 2; i <= 30; i++) for (k = 0; k < 3; k++) print "p" i ",p" 1 + int(rand() * (i - 1)) "," 1 + int(rand() * 9)
		}' >"v$version.csv"
	done
	printf 'source,target,weight\na,b,-1\n' >v9.csv
	# D_ij = 1/f_i + 1/f_j. The first attempt of task 2 hangs here, to be killed.
	cat >stall.sh <<-'END'
		if [ "$SLURM_ARRAY_TASK_ID" = 2 ] && [ -z "$SLURM_RESTART_COUNT" ]; then touch stalled; sleep 600; fi
		awk '{ f[NR] = $1 } END {
			for (i = 1; i <= NR; i++) for (j = 1; j <= NR; j++) printf "%.17g%s", i == j ? 0 : 1 / f[i] + 1 / f[j], j < NR ? "," : "\n"
		}' "$1/weights.csv" >"$1/squared_distances.csv"
	END
	cat >experiment.yaml <<-END
		networks: [{path: "v*.csv"}]
		plugins: [{name: stall, script: [sh, stall.sh]}]
		distances: [{plugin: commute}, {plugin: diffusive, sweep: {t: [1, 5]}}, {plugin: stall}]
		permutations: 99
	END
}

start_slurm
write_experiment
"$scripts/submit.sh" experiment.yaml 4 merged --cpus-per-task=1 --mem=1G | tee submitted
array=$(awk '$1 == "shards:" { print $3 }' submitted)

await "task 2 to compute" test -e stalled
scontrol requeue "${array}_2"
await "the jobs to end" queue_is_empty

cd "$work"
grep -q 'attempt 2' "$study"/merged/shards-*/shard-2.log || fail "task 2 did not run again"
scontrol show job "$array" | grep 'ExitCode=1:0' >/dev/null || fail "no task exited with 1 for the unreadable network"
"$RVF" run "$study/experiment.yaml" --out single >single.log 2>&1 && fail "the single run did not fail on the unreadable network"
[ -s single/report.html ] || fail "the single run wrote no report"
diff --recursive --brief --exclude='shards-*' single "$study/merged" || fail "the merge differs from a single run"
echo "ok: $(sinfo --version), 4 shards, one killed and requeued; result.json and the reports equal a single run's"
