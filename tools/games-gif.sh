#!/usr/bin/env bash
# Makes docs/games.gif: twelve seconds of each game, side by side. Needs ffmpeg.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# taps a ab 400ms b: a press for each button, and a wait for each time.
taps() {
    for step; do
        case $step in
        [0-9]*) echo "wait $step" ;;
        *) echo "press $step; wait 150ms" ;;
        esac
    done
}

film() { go run ./cmd/bitcade run "$@" --script - --video "$work/$1.gif" >/dev/null; }

taps 5700ms b 2s a 2s a 1800ms b 500ms b | film asteroids --seed 3 --for 15s
for _ in {1..200}; do taps a a a a a 300ms b 600ms; done | film clicker-deep
taps 500ms ab ab ab 400ms b 400ms ab ab 400ms b 400ms b b ab ab ab 400ms b 400ms b b 400ms ab 400ms a ab 400ms b ab ab ab |
    film bug --for 12s

# Asteroids joins near the end of its countdown, and Star Clicker after eight minutes.
steady="tpad=stop=-1:stop_mode=clone,fps=10"
ffmpeg -loglevel error -y -i "$work/asteroids.gif" -i "$work/clicker-deep.gif" -i "$work/bug.gif" -filter_complex "
    [0]$steady,trim=3:15,setpts=PTS-STARTPTS[a]; [1]$steady,trim=480:492,setpts=PTS-STARTPTS[b]; [2]$steady,trim=0:12[c];
    [a][b][c]hstack=3,crop=iw:316:0:0,split[all][again];
    [all]palettegen[colours]; [again][colours]paletteuse=dither=none" docs/games.gif
