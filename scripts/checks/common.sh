# shellcheck shell=bash
# Sourced by each check: moves into a scratch folder, which goes when the check ends.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../setup.sh"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Usage: expect WHAT FOUND WANTED
expect() {
  [[ $2 == "$3" ]] || fail "$1 is \"$2\", and should be \"$3\""
}

# Usage: expect_film FILE FRAME_COUNT
expect_film() {
  # Chapters are a stream of data, which only some films have.
  expect "what $1 holds" "$(ffprobe -v error -show_entries stream=codec_name -of csv=p=0 "file:$1" | grep -vx bin_data | xargs)" "h264 aac"
  expect "the length of $1" "$(ffprobe -v error -count_frames -select_streams v -show_entries stream=nb_read_frames -of csv=p=0 "file:$1")" "$2"
  ffmpeg -nostdin -i "file:$1" -af volumedetect -f null - 2>&1 | awk '/max_volume/ { loud = $(NF - 1) > -30 } END { exit !loud }' ||
    fail "$1 is silent"
}
