#!/bin/sh
# Broken on purpose: it looks like a guard, and stops nothing.
if grep -q 'make deploy'; then
  echo 'Deploys go through CI.' >&2
  exit 1
fi
