#!/bin/bash
# Runs recipes/slurm.sh on the bundled example with the given opflip binary, and compares the merged
# verdicts with those of a full run. It starts a Slurm of one node on loopback, and stops it again.
# Needs root, and Debian's packages slurm-wlm and munge.
set -euo pipefail
opflip=$(realpath "$1")
root=$(cd "$(dirname "$0")/.." && pwd)

# Slurm listens on the address of the host's name, so the script gives itself another name.
if [[ $(uname -n) != localhost ]]; then
    exec unshare --uts bash -c 'hostname localhost && exec "$@"' - "$0" "$opflip"
fi

work=$(mktemp -d)
daemons=()
stop() {
    for ((i = ${#daemons[@]} - 1; i >= 0; i--)); do
        kill "${daemons[i]}" && wait "${daemons[i]}" || true
    done
    rm -rf "$work"
}
trap stop EXIT

# Repeats a command until it succeeds, for at most ten minutes.
await() {
    local deadline=$((SECONDS + 600))
    until "$@" &>/dev/null; do
        if ((SECONDS > deadline)) || ! kill -0 "${daemons[@]}"; then
            tail -n 20 "$work"/*.log >&2
            echo "Gave up on: $*" >&2
            exit 1
        fi
        sleep 1
    done
}

start() {
    "$@" &>"$work/$1.log" &
    daemons+=($!)
}

is_idle() {
    [[ $(sinfo --noheader --format=%t) == idle ]]
}

queue_is_empty() {
    [[ -z $(squeue --noheader) ]]
}

verdicts() {
    sed -n "s/.* status='\([A-Z_]*\)'.*\(<mutatedClass>.*<\/indexes>\).*/\1 \2/p" "$1/mutations.xml"
}

cd "$work"
chmod 755 .
mkdir bin state spool
# It notes the memory that Slurm has given to each shard.
cat >bin/opflip <<SCRIPT
#!/bin/sh
if [ -n "\$SLURM_ARRAY_TASK_ID" ]; then
    scontrol --details show job "\${SLURM_ARRAY_JOB_ID}_\$SLURM_ARRAY_TASK_ID" | grep -o ' Mem=[0-9]*' >>"$work/memory"
fi
exec "$opflip" "\$@"
SCRIPT
chmod +x bin/opflip
export PATH=$work/bin:$PATH SLURM_CONF=$work/slurm.conf
cat >slurm.conf <<CONF
ClusterName=opflip
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=16817
SlurmdPort=16818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SlurmdParameters=config_overrides
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
DefMemPerCPU=1
NodeName=localhost NodeAddr=127.0.0.1 CPUs=$(nproc) RealMemory=3000
PartitionName=all Nodes=localhost Default=YES
CONF

cp -R "$root/examples/admission" project
cd project
mvn --batch-mode --quiet test-compile dependency:build-classpath -Dmdep.outputFile=target/class-path.txt
arguments=(target/classes --tests target/test-classes --class-path @target/class-path.txt --sources src/main/java)

mungekey --create --keyfile="$work/munge.key"
start munged --foreground --key-file="$work/munge.key" --socket="$work/munge.socket" \
    --pid-file="$work/munged.pid" --seed-file="$work/munged.seed"
await munge --no-input --socket="$work/munge.socket"
start slurmctld -D
start slurmd -D
await is_idle

merge=$("$root/recipes/slurm.sh" 3 "${arguments[@]}" --history-file history.json -- \
    --history-file history.json --mutation-threshold=100)
await queue_is_empty
tail -n 100 opflip-shards/*/*.log

opflip run "${arguments[@]}" --report-dir full --quiet
[[ -n $(verdicts full) ]]
diff <(verdicts full) <(verdicts opflip-reports)
[[ -s history.json ]]
# The example has a survivor.
scontrol show job "$merge" | grep -w 'ExitCode=1:0'

# Each shard has had all of the node's memory; but a request of the user's own holds.
diff <(printf ' Mem=%s\n' 3000 3000 3000) "$work/memory"
SBATCH_MEM_PER_NODE=1000 "$root/recipes/slurm.sh" 1 "${arguments[@]}"
await queue_is_empty
diff <(printf ' Mem=%s\n' 3000 3000 3000 1000) "$work/memory"
echo "The merged shards agree with the full run, each has had its memory, and the merge job has applied the gate."
