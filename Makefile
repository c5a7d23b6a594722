PREFIX = /usr/local
CC = gcc
CFLAGS = -std=c11 -Werror -Wall -Wno-vla-parameter -Wextra -g -Iinclude
TARGET = $(or $(CARGO_TARGET_DIR),target)
RELEASE = $(TARGET)/release
LINK = $(RELEASE)/libzapgames.a -lcurses
VERSION = $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
SONAME = libzapgames.so.0

AUTOGRADER = $(wildcard c_tests/autograder/*.c)
API_TESTS = $(patsubst c_tests/api/%.c,build/api/%,$(wildcard c_tests/api/*.c))
VALGRIND = valgrind -q --leak-check=full --error-exitcode=9
SANITIZE = -fsanitize=address,undefined -fno-sanitize-recover=all

.PHONY: run test test-c test-memory headers install uninstall clean prerequisites library program
.PHONY: bench bench-course bench-scale bench-grade bench-ballsort bench-c4
# Cargo uses every core by itself, and benchmarks must run alone.
.NOTPARALLEL:

run: build/main
	@build/main

test: prerequisites
	cargo test
	@$(MAKE) --no-print-directory test-c

test-c: build/autograder build/autograder-shared $(API_TESTS)
	@set -e; for test in $^; do echo "$$test"; $$test; done

test-memory: build/autograder $(API_TESTS) build/autograder.sanitized $(API_TESTS:=.sanitized)
	@command -v valgrind >/dev/null || { echo "Missing: valgrind. Install the package valgrind." >&2; exit 1; }
	$(VALGRIND) build/autograder --valgrind
	@set -e; for test in $(API_TESTS); do echo "valgrind $$test"; $(VALGRIND) $$test; done
	@set -e; for test in $(filter %.sanitized,$^); do echo "$$test"; $$test; done

headers:
	UPDATE_HEADERS=1 cargo test --test headers

bench: bench-course bench-scale bench-grade bench-ballsort bench-c4

bench-course: build/bench-course
	$<

bench-scale: build/bench-scale program
	$< $(RELEASE)/zapgames build

bench-grade: program
	benches/grade.sh $(RELEASE)/zapgames

bench-ballsort:
	cargo bench --bench ball_sort_solver

# C4_SETS is the folder of Pascal Pons's test sets.
bench-c4:
	test -z "$(C4_SETS)" || { python3 -m venv build/peers && build/peers/bin/pip install -q bitbully==0.0.79; }
	cargo run --release --manifest-path benches/c4_solver/Cargo.toml --target-dir build/peers/target -- \
	    build/peers/bin/python "$(C4_SETS)"

ROOT = $(DESTDIR)$(PREFIX)
COMPLETIONS = bash:bash-completion/completions/zapgames zsh:zsh/site-functions/_zapgames \
    fish:fish/vendor_completions.d/zapgames.fish

install: program
	cargo rustc --profile dist --lib --crate-type staticlib --no-default-features --features capi
	sh scripts/libraries.sh $(TARGET) build $(SONAME)
	install -D -t "$(ROOT)/bin" $(RELEASE)/zapgames
	install -D -m 644 -t "$(ROOT)/include" include/*.h
	install -D -m 644 -t "$(ROOT)/lib" build/libzapgames.a build/$(SONAME)
	ln -sf $(SONAME) "$(ROOT)/lib/libzapgames.so"
	sed 's|@PREFIX@|$(PREFIX)|; s|@VERSION@|$(VERSION)|' scripts/zapgames.pc.in >build/zapgames.pc
	install -D -m 644 -t "$(ROOT)/lib/pkgconfig" build/zapgames.pc
	$(RELEASE)/zapgames manual >build/zapgames.1
	install -D -m 644 -t "$(ROOT)/share/man/man1" build/zapgames.1
	set -e; for pair in $(COMPLETIONS); do \
	    $(RELEASE)/zapgames manual --completions $${pair%:*} >build/completions; \
	    install -D -m 644 build/completions "$(ROOT)/share/$${pair#*:}"; \
	done

uninstall:
	cd "$(ROOT)" && rm -f bin/zapgames $(wildcard include/*.h) lib/libzapgames.a lib/libzapgames.so lib/$(SONAME) \
	    lib/pkgconfig/zapgames.pc share/man/man1/zapgames.1 \
	    $(foreach pair,$(COMPLETIONS),share/$(lastword $(subst :, ,$(pair))))

clean:
	cargo clean
	rm -rf build

prerequisites:
	@sh scripts/prerequisites.sh
	@mkdir -p build/api

# A C client needs none of the program's dependencies, and is built sooner without them.
library: prerequisites
	cargo build --release --lib --no-default-features --features capi

program: prerequisites
	cargo build --release

build/main: examples/main.c library
	$(CC) $(CFLAGS) $< $(LINK) -o $@

build/harness: c_tests/harness.c library
	$(CC) $(CFLAGS) $< $(LINK) -o $@

build/autograder: library
	$(CC) $(CFLAGS) $(AUTOGRADER) $(LINK) -o $@

build/autograder-shared: library
	$(CC) $(CFLAGS) $(AUTOGRADER) -L$(RELEASE) "-Wl,-rpath,$(abspath $(RELEASE))" -lzapgames -lcurses -o $@

build/autograder.sanitized: library
	$(CC) $(CFLAGS) $(SANITIZE) $(AUTOGRADER) $(LINK) -o $@

build/api/%.sanitized: c_tests/api/%.c library
	$(CC) $(CFLAGS) $(SANITIZE) $< $(LINK) -o $@

build/api/%: c_tests/api/%.c library
	$(CC) $(CFLAGS) $< $(LINK) -o $@

build/bench-course: program
	$(CC) $(CFLAGS) -O2 benches/course.c benches/plain.c $(LINK) -o $@

build/bench-scale: prerequisites
	$(CC) $(CFLAGS) -O2 benches/scale.c benches/direct_bowling.c -o $@
