#!/usr/bin/env bash
# Tries examples/slurm-array.sh on a private one-machine Slurm, kills one task and runs it again.
# Usage: run.sh PATH/TO/voxclass. Needs Debian's slurmctld, slurmd, slurm-client and munge, and leaves the system's own
# Slurm and munge alone. VOXCLASS_SLURM_PORT moves the two loopback ports.
set -euo pipefail
PATH=$(dirname "$(realpath "${1:?Name the voxclass program.}")"):$PATH:/usr/sbin
example=$(realpath "$(dirname "$0")/../../examples/slurm-array.sh")
shards=3
cases=30
# Slow enough for a kill to land in the middle of a task.
options=(--method kmeans --features intensity,hessian:4)

fail() {
  echo "FAILED: $*" >&2
  tail -n 15 "$work"/*.log >&2
  exit 1
}

wait_until() {
  local deadline=$((SECONDS + 300))
  until "$@"; do
    ((SECONDS < deadline)) || fail "Timed out waiting for: $*"
    sleep 0.05
  done
}

daemons=()
clean_up() {
  # Only once our own daemons run can SLURM_CONF not mean a real cluster.
  ((${#daemons[@]} < 3)) || scancel --name=voxclass || true
  for ((i = ${#daemons[@]} - 1; i >= 0; i--)); do
    kill "${daemons[i]}" && wait "${daemons[i]}" || true
  done
  rm -rf "$work"
}

start_cluster() {
  local host address port=${VOXCLASS_SLURM_PORT:-26817}
  host=$(hostname -s)
  # With NoInAddrAny the daemons listen on the address of the host's name.
  address=$(getent ahostsv4 "$(hostname)" | awk 'NR == 1 { print $1 }')
  [[ $address == 127.* ]] || fail "$(hostname) is $address, not a loopback address, and this cluster must stay private."
  export SLURM_CONF=$work/slurm.conf
  cat >"$SLURM_CONF" <<CONF
ClusterName=voxclass
SlurmctldHost=$host($address)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/pgid
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=$host NodeAddr=$address CPUs=12 RealMemory=32768
PartitionName=all Nodes=$host Default=YES State=UP
CONF
  mkdir state spool
  mungekey --create --keyfile=munge.key
  munged --foreground --key-file="$work/munge.key" --socket="$work/munge.socket" --pid-file="$work/munge.pid" \
    --seed-file="$work/munge.seed" &>munged.log &
  daemons+=($!)
  wait_until test -S munge.socket
  slurmctld -D &>slurmctld.log &
  daemons+=($!)
  slurmd -D -N "$host" &>slurmd.log &
  daemons+=($!)
  wait_until is_idle
}

is_idle() { [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle && -z $(squeue --noheader) ]]; }
submit() { sbatch --parsable --array="$1" "$example" "$shards" cohort.csv -o array "${options[@]}"; }
count() { awk -F, -v status="$1" '$7 == status && !seen[$1]++ { n++ } END { print n + 0 }' array/summary.csv; }

work=$(mktemp -d)
trap clean_up EXIT
chmod 711 "$work" # munged wants everyone to be able to reach its socket.
cd "$work"
start_cluster

echo id,image >cohort.csv
for ((n = 0; n < cases; n++)); do
  voxclass phantom -o "head$n" --size 96 --seed "$n" >/dev/null
  echo "case$n,head$n/t1.nii.gz" >>cohort.csv
done
voxclass batch cohort.csv -o single "${options[@]}" --quiet

job=$(submit "0-$((shards - 1))")
wait_until grep -qs ' done$' "voxclass-${job}_1.log"
scancel --batch --signal=KILL "${job}_1"
wait_until is_idle
left=$(voxclass batch cohort.csv -o array "${options[@]}" --dry-run | awk 'END { print $1 }')
((left > 0 && left < cases / shards)) || fail "The kill left $left cases, not a part of one shard."
(($(count pending) >= left)) || fail "The summary hides unfinished cases."

job=$(submit 1)
wait_until is_idle
grep -q "^$left segmented" "voxclass-${job}_1.log" || fail "The second try did not do just the $left cases left."
(($(count done) == cases)) || fail "Not all cases are done."
diff --recursive --exclude=.voxclass single array || fail "The array's results differ from a single run's."
echo "Passed on $(sinfo --version): $shards tasks, one killed with $left cases left and run again, equal a single run."
