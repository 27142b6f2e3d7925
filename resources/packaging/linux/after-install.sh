#!/bin/sh
# For electron-builder's own deb target, whose default would put the windowed program on the PATH.
set -e
ln -sf /opt/ShowOnce/resources/bin/showonce /usr/bin/showonce
chmod 4755 /opt/ShowOnce/chrome-sandbox
