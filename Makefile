# `make` builds build/jflame and installs nothing. The README lists the other targets.

VERSION := 0.2.0
BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
ESBUILD ?= esbuild
PROTOC_C ?= protoc-c
PREFIX ?= /usr/local

LIBRARIES := cairo cairo-ft freetype2 fontconfig libpng libzstd zlib libdeflate libisal jansson expat libpcre2-8 libprotobuf-c
# These would slow every start, so base/library.h loads them on first use. With -DJFLAME_STATIC they are linked.
LAZY_LIBRARIES := libarchive yaml-0.1 libcurl
WARNINGS := -Wall -Wextra -Wshadow -Wformat=2 -Wno-format-nonliteral -Wstrict-prototypes -Wmissing-prototypes \
	-Wno-missing-field-initializers -Wno-unused-parameter
# Fused multiply-add would make figures differ between machines.
ALL_CFLAGS = -std=c11 -pthread -ffp-contract=off $(WARNINGS) $(CFLAGS)
ALL_CPPFLAGS = -I. -I$(BUILD) -D_GNU_SOURCE -DJFLAME_VERSION='"$(VERSION)"' $(LIBRARY_CPPFLAGS) $(CPPFLAGS)
LIBRARY_CPPFLAGS = $(eval LIBRARY_CPPFLAGS := \
	$$(patsubst -I%,-isystem %,$$(shell $(PKG_CONFIG) --cflags $(LIBRARIES) $(LAZY_LIBRARIES))))$(LIBRARY_CPPFLAGS)
ALL_LDLIBS = $(shell $(PKG_CONFIG) --libs $(LIBRARIES)) -lunistring -lm $(LDLIBS)

FOLDERS := $(shell find base jvm tree parse diff record render cli -type d | sort)
SOURCES := $(wildcard $(FOLDERS:=/*.c))
SCHEMAS := $(patsubst %.proto,$(BUILD)/%.pb-c,$(wildcard base/schemas/*.proto))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(SCHEMAS:=.o)
LIBRARY_OBJECTS := $(filter-out $(BUILD)/cli/main.o,$(OBJECTS))
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*_test.c))
C_FILES := $(wildcard $(FOLDERS:=/*.[ch]) tests/*/*.[ch] packaging/*/*.[ch])
SCRIPTS := .ci/run $(wildcard scripts/*.sh tests/*.sh tests/*/*.sh packaging/*.sh packaging/*/*.sh packaging/*.bash)

.PHONY: all deps lint-deps async-profiler replay-pairs demo test lint format races fuzz bench accuracy pictures install uninstall dist deb static test-static clean
.SECONDARY:

all: $(BUILD)/jflame

# `make -j deps test` must not compile before the packages are there.
AFTER_DEPS := $(filter deps,$(MAKECMDGOALS))

# Every object waits for these, so a missing or old library is named before any compiler's message.
$(BUILD)/%.pb-c.c $(BUILD)/%.pb-c.h: %.proto | $(AFTER_DEPS)
	@$(PKG_CONFIG) --print-errors --exists 'jansson >= 2.14' $(LIBRARIES) $(LAZY_LIBRARIES)
	@mkdir -p $(@D)
	$(PROTOC_C) --c_out=$(BUILD) $<

$(SCHEMAS:=.o): %.o: %.c Makefile
	$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -c $< -o $@

$(BUILD)/%.o: %.c Makefile | $(AFTER_DEPS) $(SCHEMAS:=.h)
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/jflame: $(OBJECTS)
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) $^ $(ALL_LDLIBS) -o $@

$(BUILD)/tests/unit/%_test: $(BUILD)/tests/unit/%_test.o $(LIBRARY_OBJECTS)
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) $^ $(ALL_LDLIBS) -lcmocka -o $@

# Beside one of these goals, only what the build needs; otherwise also what the tests need.
BUILD_GOALS := all demo install deb static
deps:
	@scripts/install-packages.sh build $(if $(filter $(BUILD_GOALS),$(MAKECMDGOALS)),$(if $(filter test test-static,$(MAKECMDGOALS)),test),test) \
		$(filter deb,$(MAKECMDGOALS))

lint-deps:
	@scripts/install-packages.sh build test lint

node_modules/.package-lock.json: package-lock.json | $(AFTER_DEPS)
	npm ci --no-audit --no-fund --ignore-scripts

demo: $(BUILD)/jflame
	$(BUILD)/jflame diff samples/spring/2cpu/cpu-* --vs samples/spring/slow-bean --interval 10ms -o $(BUILD)/demo.png

# The tests record with async-profiler, whose Maven artifact holds the library.
export ASYNC_PROFILER ?= $(abspath build/async-profiler/libasyncProfiler.so)
$(abspath build/async-profiler/libasyncProfiler.so): | $(AFTER_DEPS)
	mvn -B -q dependency:copy -Dartifact=tools.profiler:async-profiler:4.5 -DoutputDirectory=$(@D)
	unzip -qojDD $(@D)/async-profiler-4.5.jar 'linux-$(if $(filter aarch64,$(shell uname -m)),arm64,x64)/*' -d $(@D)

async-profiler: $(ASYNC_PROFILER)

test: $(BUILD)/jflame $(BUILD)/jflame.1 $(UNIT_TESTS) node_modules/.package-lock.json $(ASYNC_PROFILER)
	@JFLAME=$(abspath $(BUILD)/jflame) tests/run.sh $(UNIT_TESTS)

$(BUILD)/%.tidy: %.c $(BUILD)/%.o .clang-tidy
	clang-tidy --quiet $< -- $(ALL_CPPFLAGS) -std=c11 2>/dev/null
	@touch $@

lint: $(patsubst %.c,$(BUILD)/%.tidy,$(filter %.c,$(C_FILES))) node_modules/.package-lock.json
	clang-format --dry-run --Werror $(C_FILES)
	shellcheck $(SCRIPTS)
	npx eslint .
	npx tsc -p render/page/viewer
	scripts/check-layers.sh
	scripts/check-workflows.sh $(BUILD)

format:
	@clang-format -i $(C_FILES)

$(BUILD)/read_fuzz: $(BUILD)/tests/fuzz/read_fuzz.o $(LIBRARY_OBJECTS)
	$(CC) $(ALL_CFLAGS) -fsanitize=fuzzer $(LDFLAGS) $^ $(ALL_LDLIBS) -o $@

races:
	$(MAKE) BUILD=$(BUILD)/races CC=clang CFLAGS='-O1 -gline-tables-only -fsanitize=thread'
	tests/races.sh $(BUILD)/races/jflame

SECONDS ?= 300
fuzz:
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang $(BUILD)/fuzz/read_fuzz \
		CFLAGS='-O1 -g -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all'
	tests/fuzz/fuzz.sh $(BUILD)/fuzz/read_fuzz $(SECONDS) $(READERS)

bench: $(BUILD)/jflame node_modules/.package-lock.json
	@scripts/install-packages.sh bench
	JFLAME=$(abspath $(BUILD)/jflame) node tests/bench/bench.js $(BUILD)/bench $(SECTIONS)

$(BUILD)/replay_pairs: $(BUILD)/tests/accuracy/replay_pairs.o $(LIBRARY_OBJECTS)
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) $^ $(ALL_LDLIBS) -o $@

replay-pairs: $(BUILD)/replay_pairs

accuracy: $(BUILD)/jflame $(ASYNC_PROFILER)
	@scripts/install-packages.sh test bench
	$(foreach part,$(or $(SECTIONS),verdicts record),JFLAME=$(abspath $<) node tests/accuracy/$(part).js $(BUILD)/accuracy &&) true

pictures: $(BUILD)/jflame
	scripts/draw-pictures.sh $(BUILD)/jflame

$(BUILD)/jflame.1: docs/jflame.1.in packaging/man-options.awk $(BUILD)/jflame
	$(BUILD)/jflame --help | awk -v version=$(VERSION) -f packaging/man-options.awk - $< >$@

# What is installed, as source:place.
MANUAL := README.md CHANGELOG.md action.yml scripts/collect-pod.sh $(wildcard docs/*.md docs/pictures/*.png examples/*.yml)
INSTALLED := $(BUILD)/jflame.1:share/man/man1/jflame.1 \
	packaging/completion.bash:share/bash-completion/completions/jflame \
	packaging/completion.zsh:share/zsh/$(if $(filter /usr,$(PREFIX)),vendor-completions,site-functions)/_jflame \
	$(foreach page,$(MANUAL),$(page):share/doc/jflame/$(page))

install: $(BUILD)/jflame $(BUILD)/jflame.1
	install -D -m 755 $(BUILD)/jflame "$(DESTDIR)$(PREFIX)/bin/jflame"
	@for pair in $(INSTALLED); do install -D -m 644 "$${pair%%:*}" "$(DESTDIR)$(PREFIX)/$${pair#*:}" || exit; done

uninstall:
	rm -f "$(DESTDIR)$(PREFIX)/bin/jflame"
	@for pair in $(INSTALLED); do rm -f "$(DESTDIR)$(PREFIX)/$${pair#*:}"; done
	@[ ! -d "$(DESTDIR)$(PREFIX)/share/doc/jflame" ] || find "$(DESTDIR)$(PREFIX)/share/doc/jflame" -type d -empty -delete

dist:
	@mkdir -p $(BUILD)
	git archive --prefix=jflame-$(VERSION)/ -o $(BUILD)/jflame-$(VERSION).tar.gz HEAD

deb: $(BUILD)/jflame $(BUILD)/jflame.1
	rm -rf $(BUILD)/deb
	$(MAKE) install DESTDIR=$(BUILD)/deb PREFIX=/usr
	packaging/make-deb.sh $(BUILD)/deb $(VERSION) $(BUILD)

# Debian's name for the static file's architecture; by default this machine's.
ARCH :=
STATIC := $(BUILD)/static$(ARCH:%=-%)
static: | $(AFTER_DEPS)
	@scripts/install-packages.sh static $(ARCH)
	$(MAKE) -f packaging/static/static.mk BUILD=$(STATIC) ARCH=$(or $(ARCH),$(shell dpkg --print-architecture))

test-static: static $(BUILD)/jflame.1 node_modules/.package-lock.json $(ASYNC_PROFILER)
	@cp $(BUILD)/jflame.1 $(STATIC)
	@JFLAME=$(abspath $(STATIC)/jflame) JFLAME_ORDINARY=$(abspath $(BUILD)/jflame) \
		TESTS='$(or $(TESTS),tests/static/*.test.js tests/cli/*.test.js)' tests/run.sh

clean:
	rm -rf $(BUILD)

include render/page/viewer/embed.mk
-include $(OBJECTS:.o=.d) $(UNIT_TESTS:=.d) $(BUILD)/tests/fuzz/read_fuzz.d
