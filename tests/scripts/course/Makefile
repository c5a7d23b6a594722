# A Makefile of the kind that the course teaches.
CC = gcc
CFLAGS = -std=c11 -Werror -Wall -Wno-vla-parameter
LDLIBS = -lm -lcurses
OUTPUT = game

$(OUTPUT): ballsortpuzzle.o c4.o main.o
	cppcheck --quiet --enable=performance,unusedFunction --error-exitcode=1 *.c
	$(CC) $(CFLAGS) ballsortpuzzle.o c4.o main.o $(LDLIBS) -o $(OUTPUT)

%.o: %.c
	$(CC) $(CFLAGS) -c $< $(LDLIBS) -o $@
