# make                  builds build/5.4/graze/core.so
# make LUA_VERSION=jit  the same for LuaJIT and LÖVE (also 5.1, 5.2, 5.3, 5.5)
# docs/development.md lists every target and switch.
LUA_VERSION ?= 5.4
LUA ?= lua$(LUA_VERSION)
LUA_CFLAGS ?= $(shell pkg-config --cflags lua$(LUA_VERSION))
CFLAGS ?= -O2
BUILD ?= build$(SIMD:%=/%)

OUT = $(BUILD)/$(LUA_VERSION)
# A recipe that starts with $(call SAY,VERB) prints one short line, or its whole command with V=1.
SAY = $(if $(V),,@$(if $(findstring s,$(firstword -$(MAKEFLAGS))),,echo '  $1 $@';))
WARNINGS = -Wall -Wextra
COMPILE = $(CC) -std=c11 $(WARNINGS) -fPIC -ffp-contract=off -fno-math-errno $(SIMD:%=-DGRAZE_SIMD_%) $(CFLAGS)
TARGET := $(shell $(CC) -dumpmachine 2>/dev/null)
SHARED = $(if $(findstring darwin,$(TARGET)),-bundle -undefined dynamic_lookup,-shared)
LUA_ENV = LUA_PATH='lua/?.lua;lua/?/init.lua;./?.lua;;' LUA_CPATH='$(OUT)/?$(suffix $(MODULE));;'

BIND_SOURCES = $(wildcard csrc/bind/*.c csrc/bind/*/*.c)
CORE_SOURCES = $(filter-out $(BIND_SOURCES),$(wildcard csrc/*/*.c))
CORE_OBJECTS = $(CORE_SOURCES:csrc/%.c=$(BUILD)/obj/%.o)
OBJECTS = $(CORE_OBJECTS) $(BIND_SOURCES:csrc/%.c=$(OUT)/obj/%.o)
MODULE = $(OUT)/graze/core.$(if $(findstring mingw,$(TARGET)),dll,so)

.DELETE_ON_ERROR:
.PHONY: all setup demo figures site clean
all: $(MODULE)

$(MODULE): $(OBJECTS)
	@mkdir -p $(@D)
	$(call SAY,LINK) $(CC) $(SHARED) $(CFLAGS) $(LDFLAGS) -o $@ $(OBJECTS) $(LDLIBS) -lm

$(BUILD)/obj/%.o: csrc/%.c | $(filter setup,$(MAKECMDGOALS))
	@mkdir -p $(@D)
	$(call SAY,CC) $(COMPILE) -fvisibility=hidden -MMD -MP -c -o $@ $<

$(OUT)/obj/%.o: csrc/%.c | $(filter setup,$(MAKECMDGOALS))
	@mkdir -p $(@D)
	$(call SAY,CC) $(COMPILE) -fvisibility=hidden $(LUA_CFLAGS) -MMD -MP -c -o $@ $<

setup:
	@sh .ci/setup $(LUA_VERSION) $(if $(filter love play,$(MAKECMDGOALS)),jit -- love)

demo: $(MODULE)
	@$(LUA_ENV) $(LUA) examples/demo.lua examples/streets.txt $(BUILD)/demo.svg

figures: $(MODULE)
	$(LUA_ENV) $(LUA) docs/figures.lua

clean:
	rm -rf build

include csrc/ship.mk web/web.mk tools/dist.mk spec/spec.mk bench/bench.mk
-include $(OBJECTS:.o=.d)

site: $(WASM)/graze-web $(NPM)/love.js
	@sh .ci/setup -- zip mkdocs mkdocs-material
	sh tools/site/build.sh
