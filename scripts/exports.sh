#!/bin/sh
# Prints the name of each function that the given headers declare.
sed -n 's/^[a-z][a-z_0-9 ]*[ *]\([a-z_0-9]*\)(.*/\1/p' "$@" | sort -u
