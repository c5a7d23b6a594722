CC = gcc
CFLAGS = -std=c11 -Werror -Wall -Wno-vla-parameter -Wextra -g -Iinclude
RELEASE = $(or $(CARGO_TARGET_DIR),target)/release
ARCHIVE = $(RELEASE)/libzapgames.a

API_TESTS = $(patsubst c_tests/api/%.c,build/api/%,$(wildcard c_tests/api/*.c))
AUTOGRADER = $(wildcard c_tests/autograder/*.c)

.PHONY: run test test-c headers library prerequisites clean

run: build/main
	@build/main

test: prerequisites
	cargo test
	$(MAKE) test-c

test-c: build/autograder build/autograder-shared $(API_TESTS)
	@set -e; for test in $^; do echo "$$test"; $$test; done

headers:
	UPDATE_HEADERS=1 cargo test --test headers

prerequisites:
	@sh scripts/prerequisites.sh

library: prerequisites
	cargo build --release --lib --no-default-features --features capi
	@mkdir -p build/api

build/main: examples/main.c library
	$(CC) $(CFLAGS) $< $(ARCHIVE) -lcurses -o $@

build/autograder: library
	$(CC) $(CFLAGS) $(AUTOGRADER) $(ARCHIVE) -lcurses -o $@

build/autograder-shared: library
	$(CC) $(CFLAGS) $(AUTOGRADER) -L$(RELEASE) -Wl,-rpath,$(abspath $(RELEASE)) -lzapgames -lcurses -o $@

build/api/%: c_tests/api/%.c library
	$(CC) $(CFLAGS) $< $(ARCHIVE) -lcurses -o $@

clean:
	cargo clean
	rm -rf build
