#!/bin/sh
# Starts the program of this name that ends in .bin. When a system library is missing, the loader
# stops that program before it can say what to install, so this says it.
program="$(readlink -f -- "$0").bin"
faults=$(LC_ALL=C ldd "$program" 2>&1 | grep 'not found')
[ -n "$faults" ] || exec "$program" "$@"

case "$faults" in
*GLIBC_* | *GCC_*)
    advice="This Linux is older than the one that this package was built for. Use a newer one, or build Ringer from its source." ;;
*)
    advice="Install the ALSA and udev libraries. The program that ends in -server needs neither.
  Debian, Ubuntu:  sudo apt install libasound2 libudev1   (libasound2t64 on the newest)
  Fedora:          sudo dnf install alsa-lib systemd-libs
  Arch:            sudo pacman -S alsa-lib systemd-libs" ;;
esac
message="The game cannot start without these system libraries:
$faults
$advice"
printf 'error: %s\n' "$message" >&2
# After a double click there is no terminal to read that in.
if [ $# = 0 ] && [ ! -t 2 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
    { zenity --error --no-markup --text "$message" || kdialog --error "$message" || xmessage "$message"; } 2>/dev/null
fi
exit 1
