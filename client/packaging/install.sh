#!/bin/sh
# Puts the programs in ~/.local/bin, and the game in this user's menu. They also run from here.
set -eu
cd "$(dirname "$0")"
bin=$HOME/.local/bin share=${XDG_DATA_HOME:-$HOME/.local/share}
install -D -t "$bin" deepwarren deepwarren-server deepwarren-bot
install -D -m 644 -t "$share/icons/hicolor/256x256/apps" deepwarren.png
mkdir -p "$share/applications"
# By its whole path, since a desktop's PATH may lack that folder until the next login.
{
    grep -v '^Exec=' deepwarren.desktop
    printf 'Exec="%s/deepwarren"\n' "$bin"
} >"$share/applications/deepwarren.desktop"
echo "Deepwarren is in your menu, and its programs are in $bin"
