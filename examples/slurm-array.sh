#!/usr/bin/env bash
# Runs voxclass batch as a Slurm job array. The first argument is the number of shards; the rest go to voxclass batch:
#
#   sbatch --array=0-7 slurm-array.sh 8 cohort.csv -o segmented --model model.json
#
# To finish a task that was killed, submit it alone (--array=3), or all of them again, with the same arguments.
# voxclass must be on PATH, and the input and output folders on a file system that all nodes share.
#
#SBATCH --job-name=voxclass
#SBATCH --output=voxclass-%A_%a.log
#SBATCH --cpus-per-task=4
#SBATCH --mem-per-cpu=2G
#SBATCH --time=01:00:00
set -euo pipefail

# Not Slurm's count of tasks, which is 1 when one task is submitted again.
shards=${1:?Give the number of shards, then the arguments of voxclass batch.}
shift
exec voxclass batch "$@" \
  --shard "${SLURM_ARRAY_TASK_ID:?Submit this script with sbatch --array.}/$shards" \
  --threads "${SLURM_CPUS_PER_TASK:-1}"
