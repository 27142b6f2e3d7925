#!/bin/sh
# An upgrade runs this too, and keeps the command.
set -e
case "$1" in remove | purge) rm -f /usr/bin/showonce ;; esac
