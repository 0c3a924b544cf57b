#!/bin/bash
# Spreads a run over a Slurm cluster: an array job of shards, and a merge that waits for them.
#
#   slurm.sh SHARDS [ARGUMENTS OF opflip run]... [-- OPTIONS OF opflip merge...]
#
# Start it in the compiled project, on a disk that the nodes share. opflip and java must be on their
# PATH. SBATCH_PARTITION, SBATCH_TIMELIMIT and the like apply to both jobs. It prints the merge's job
# id; that job's exit code is the run's, and the report is in opflip-reports.
set -euo pipefail

submit() {
    local shards=$1 run=() node=(--exclusive) folder array
    shift
    while (($#)) && [[ $1 != -- ]]; do
        run+=("$1")
        shift
    done
    mkdir -p opflip-shards
    folder=$(mktemp -d "$PWD/opflip-shards/run-XXXXXX")
    # A node to each: opflip takes every core, and two runs of a suite may want the same port.
    # That is not yet the node's memory. 0 asks for all of it, and would override the user's own request.
    [[ -n ${SBATCH_MEM_PER_NODE:-}${SBATCH_MEM_PER_CPU:-}${SBATCH_MEM_PER_GPU:-} ]] || node+=(--mem=0)
    array=$(sbatch --parsable --job-name=opflip-shard --array="1-$shards" "${node[@]}" --requeue \
        --output="$folder/shard-%a.log" --open-mode=append "$0" --in-job shard "$folder" "$shards" "${run[@]}")
    # After a failure too, so that it names the missing shard and does not wait for ever.
    sbatch --parsable --job-name=opflip-merge --dependency="afterany:${array%%;*}" \
        --output="$folder/merge.log" "$0" --in-job merge "$folder" "${@:2}"
    echo "The logs will be in $folder" >&2
}

shard() {
    local folder=$1 shards=$2 number=$SLURM_ARRAY_TASK_ID
    # Tests may write files, so each shard has a copy of the project.
    copy=$(mktemp -d)
    trap 'cd / && rm -rf "$copy"' EXIT
    tar --exclude=./opflip-shards -cf - . | tar -xf - -C "$copy"
    cd "$copy"
    # A job that is requeued goes on from its journal.
    opflip run "${@:3}" --shard "$number/$shards" --report-dir "$folder/$number" --resume
}

merge() {
    local folder=$1
    opflip merge "$folder"/*/ "${@:2}"
}

if [[ ${1:-} == --in-job ]]; then
    "${@:2}"
elif [[ ${1:-} =~ ^[1-9][0-9]*$ ]]; then
    submit "$@"
else
    echo "usage: $0 SHARDS [ARGUMENTS OF opflip run]... [-- OPTIONS OF opflip merge...]" >&2
    exit 2
fi
