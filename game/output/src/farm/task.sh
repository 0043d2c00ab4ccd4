#!/bin/sh
# One job of `wildreel farm` or `compare --slurm`. Usage: task.sh FRAMES_A_TASK FRAME_COUNT COMMAND...
each=$1 count=$2
shift 2
# The submitter's display is not this node's.
unset DISPLAY WAYLAND_DISPLAY
[ "$each" -gt 0 ] || exec "$@"
first=$((SLURM_ARRAY_TASK_ID * each))
exec "$@" --frames "$first..$((first + each < count ? first + each : count))"
