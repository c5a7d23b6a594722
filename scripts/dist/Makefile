# `make` builds main.c with the course's flags, and `make run` plays it.

ZAPGAMES = ..
CC = gcc
# The last flag is for clang, which does not know the one before it.
CFLAGS = -std=c11 -Werror -Wall -Wno-vla-parameter -Wno-unknown-warning-option -I$(ZAPGAMES)/include
LDLIBS = $(ZAPGAMES)/lib/libzapgames.a

main: main.c

run: main
	./main

.PHONY: run
