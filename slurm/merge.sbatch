#!/bin/sh
#SBATCH --job-name=rvf-merge
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --requeue
#SBATCH --output=merge.log
#SBATCH --open-mode=append
#
# Joins the shards in the job's working folder. Arguments: RVF CONFIG OUT.
set -eu
exec "$1" merge "$PWD" --config "$2" --out "$3"
