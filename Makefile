PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
CFLAGS ?= -g
ifeq ($(origin CC),default)
CC = gcc
endif

# The course's flags and -Wextra. clang does not know the fourth, and gcc ignores the one that excuses it.
WARNINGS = -std=c11 -Werror -Wall -Wno-vla-parameter -Wno-unknown-warning-option -Wextra
COMPILE = $(CC) $(WARNINGS) -Iinclude $(CPPFLAGS) $(CFLAGS) $(LDFLAGS)
TARGET = $(or $(CARGO_TARGET_DIR),target)
RELEASE = $(TARGET)/release
VERSION = $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)

# These are real files, so that `sudo make install` after `make` has no need of cargo.
files = $(shell find $(1) -type f)
LIBRARY_SOURCES = Cargo.toml Cargo.lock build.rs $(call files,src include crates/games crates/play crates/terminal)
SOURCES = $(LIBRARY_SOURCES) $(call files,crates/assignment crates/grade crates/cli)
ARCHIVE = build/lib/libzapgames.a
PROGRAM = build/bin/zapgames
SHARED = man/man1/zapgames.1 bash-completion/completions/zapgames zsh/site-functions/_zapgames \
    fish/vendor_completions.d/zapgames.fish
# The files that the manual's commands use.
SAMPLES = examples/main.c examples/bowling examples/river examples/turtles c_tests/harness.c c_tests/autograder
BUILT = $(PROGRAM) $(ARCHIVE) $(addprefix build/share/,$(SHARED))

AUTOGRADER = $(wildcard c_tests/autograder/*.c)
API_TESTS = $(patsubst c_tests/api/%.c,build/api/%,$(wildcard c_tests/api/*.c))
VALGRIND = valgrind -q --leak-check=full --error-exitcode=9
SANITIZE = -fsanitize=address,undefined -fno-sanitize-recover=all

.PHONY: all run test check test-c test-memory headers dist web install uninstall clean prerequisites library program
.PHONY: bench bench-course bench-scale bench-grade bench-ballsort bench-c4
# Cargo uses every core by itself, and benchmarks must run alone.
.NOTPARALLEL:
.DELETE_ON_ERROR:

all: program $(BUILT)

# Cargo puts its own archive back at every build, as a hard link that must not be written through.
library: $(ARCHIVE)
	@mkdir -p build/api $(RELEASE)
	@cp --remove-destination $(ARCHIVE) $(RELEASE)/libzapgames.a

program: $(PROGRAM) library
	@test -e $(RELEASE)/zapgames || cp $(PROGRAM) $(RELEASE)/zapgames

run: build/main
	@build/main

test check: prerequisites library
	cargo test --workspace
	@$(MAKE) --no-print-directory test-c

test-c: build/autograder build/autograder-shared $(API_TESTS)
	@set -e; for test in $^; do echo "$$test"; $$test; done

test-memory: build/autograder $(API_TESTS) build/autograder.sanitized $(API_TESTS:=.sanitized)
	@command -v valgrind >/dev/null || { echo "Missing: valgrind. Install the package valgrind." >&2; exit 1; }
	$(VALGRIND) build/autograder --valgrind
	@set -e; for test in $(API_TESTS); do echo "valgrind $$test"; $(VALGRIND) $$test; done
	@set -e; for test in $(filter %.sanitized,$^); do echo "$$test"; $$test; done

headers:
	cargo run --quiet -p zapgames-tools --bin headers

dist:
	SAMPLES="$(SAMPLES)" scripts/dist.sh $(VERSION) $(DIST_TARGET)

web:
	scripts/web.sh

bench: bench-course bench-scale bench-grade bench-ballsort bench-c4

bench-course: build/bench-course
	$<

bench-scale: build/bench-scale program
	$< $(RELEASE)/zapgames build

bench-grade: program
	PROGRAM=$(RELEASE)/zapgames benches/grade.sh $(CLASS)
	benches/save.sh "" $(RELEASE)/zapgames

bench-ballsort:
	cargo bench --bench ball_sort_solver -- --phone --slowest --proofs --first-solutions --hints --hidden

bench-c4:
	python3 -m venv build/peers
	build/peers/bin/pip install -q bitbully==0.0.79
	cargo run --release --manifest-path benches/c4_solver/Cargo.toml --target-dir build/peers/target -- \
	    build/peers/bin/python

ROOT = $(DESTDIR)$(PREFIX)
LIBROOT = $(DESTDIR)$(LIBDIR)

install: $(BUILT)
	install -D -t "$(ROOT)/bin" $(PROGRAM)
	install -D -m 644 -t "$(ROOT)/include" include/*.h
	install -D -m 644 -t "$(LIBROOT)" $(ARCHIVE) build/lib/libzapgames.so.0
	ln -sf libzapgames.so.0 "$(LIBROOT)/libzapgames.so"
	scripts/pkg-config.sh $(VERSION) "$(PREFIX)" "$(LIBDIR)" | \
	    install -D -m 644 /dev/stdin "$(LIBROOT)/pkgconfig/zapgames.pc"
	set -e; for file in $(SHARED); do install -D -m 644 build/share/$$file "$(ROOT)/share/$$file"; done
	install -d "$(ROOT)/share/zapgames"
	cp -RL --parents $(SAMPLES) "$(ROOT)/share/zapgames"

uninstall:
	cd "$(ROOT)" && rm -f bin/zapgames $(wildcard include/*.h) $(addprefix share/,$(SHARED))
	rm -rf "$(ROOT)/share/zapgames"
	cd "$(LIBROOT)" && rm -f libzapgames.a libzapgames.so libzapgames.so.0 pkgconfig/zapgames.pc

clean:
	rm -rf build dist
	cargo clean

prerequisites:
	@CC="$(CC)" scripts/prerequisites.sh test

# A C client needs none of the program's dependencies, and is built sooner without them.
# Where the program is wanted too, one build serves both.
ONLY_LIBRARY = $(if $(filter all program install,$(or $(MAKECMDGOALS),all)),,--lib --no-default-features --features capi)

$(ARCHIVE): $(LIBRARY_SOURCES) scripts/libraries.sh scripts/old_glibc.c
	@CC="$(CC)" scripts/prerequisites.sh build
	cargo build --release $(ONLY_LIBRARY)
	scripts/libraries.sh $(RELEASE)/libzapgames.a $(@D)

$(PROGRAM): $(SOURCES)
	@CC="$(CC)" scripts/prerequisites.sh build
	cargo build --release
	install -D $(RELEASE)/zapgames $@

build/share/man/%: $(PROGRAM)
	@mkdir -p $(@D)
	$(PROGRAM) manual >$@

# The first folder of each path starts with the name of its shell.
build/share/%: $(PROGRAM)
	@mkdir -p $(@D)
	$(PROGRAM) manual --completions $(firstword $(subst -, ,$(subst /, ,$*))) >$@

build/main: examples/main.c library
	$(COMPILE) $< $(ARCHIVE) -o $@

build/harness: c_tests/harness.c library
	$(COMPILE) $< $(ARCHIVE) -lcurses -o $@

build/autograder: library
	$(COMPILE) $(AUTOGRADER) $(ARCHIVE) -lcurses -o $@

build/autograder-shared: library
	$(COMPILE) $(AUTOGRADER) -Lbuild/lib "-Wl,-rpath,$(abspath build/lib)" -lzapgames -lcurses -o $@

build/autograder.sanitized: library
	$(COMPILE) $(SANITIZE) $(AUTOGRADER) $(ARCHIVE) -lcurses -o $@

build/api/%.sanitized: c_tests/api/%.c library
	$(COMPILE) -pthread $(SANITIZE) $< $(ARCHIVE) -o $@

build/api/%: c_tests/api/%.c library
	$(COMPILE) -pthread $< $(ARCHIVE) -o $@

build/bench-course: library
	$(COMPILE) -O2 benches/course.c benches/plain.c $(ARCHIVE) -o $@

build/bench-scale: library
	$(COMPILE) -O2 benches/scale.c benches/direct_bowling.c -o $@
