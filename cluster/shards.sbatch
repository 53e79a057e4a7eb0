#!/bin/sh
# Computes the shards of a b-file as a Slurm job array, one for each task:
#
#   sbatch --array=1-N shards.sbatch FOLDER SEQ [FLAGS OF seqgen bfile]
#   seqgen merge FOLDER/*.shard -o FILE
#
# Slurm ends a task with SIGTERM, and seqgen keeps its terms; the same command goes on from them.
# To submit only some tasks again, set SHARDS to N. SEQGEN names the binary, if it is not on the PATH.
#
#SBATCH --job-name=seqgen
#SBATCH --cpus-per-task=1
#SBATCH --requeue
#SBATCH --open-mode=append
set -eu

folder=${1:?name a folder for the shards, and then the sequence}
shift
shard=${SLURM_ARRAY_TASK_ID:?submit this with sbatch --array=1-N}
shards=${SHARDS:-$SLURM_ARRAY_TASK_COUNT}

mkdir -p "$folder"
exec "${SEQGEN:-seqgen}" bfile "$@" --shard "$shard/$shards" -o "$folder/$shard.shard" --resume \
  --threads "${SLURM_CPUS_PER_TASK:-1}"
