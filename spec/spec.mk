# LUA_FLAGS=-joff turns LuaJIT's compiler off. SPECS picks files, and FULL=1 runs every case.
# PROPERTIES=world leaves out the seeded properties of every other folder.
ALL_SPECS = $(sort $(wildcard spec/*_spec.lua)) $(sort $(wildcard spec/*/*_spec.lua))
SPECS ?= $(if $(PROPERTIES),$(filter-out %_property_spec.lua,$(ALL_SPECS)) $(wildcard spec/$(PROPERTIES)/*_property_spec.lua))
SPEC_MODULES = $(patsubst spec/support/%.c,$(OUT)/%.so,$(wildcard spec/support/*.c))
LIBS_rational = -lgmp
LIBS_geos = -lgeos_c

$(OUT)/%.so: spec/support/%.c | $(filter setup,$(MAKECMDGOALS))
	@mkdir -p $(@D)
	$(call SAY,CC) $(COMPILE) $(SHARED) $(LUA_CFLAGS) -o $@ $< $(LIBS_$*)

.PHONY: spec-modules check-all test test-install test-love test-web test-site test-embed test-tiled test-dist cross smoke smoke-love sanitize lint format
spec-modules: $(SPEC_MODULES)

check-all:
	bash .ci/run long

test: $(MODULE) $(SPEC_MODULES)
	$(LUA_ENV) $(RUN) $(LUA) $(LUA_FLAGS) "$$(command -v busted)" $(SPECS)

smoke: $(MODULE)
	$(LUA_ENV) $(LUA) spec/smoke.lua

smoke-love: $(MODULE)
	$(LUA_ENV) love spec/support/headless spec/smoke.lua

sanitize:
	$(MAKE) test CC=gcc BUILD=build/sanitize \
	  RUN="LD_PRELOAD=$$(gcc -print-file-name=libasan.so) ASAN_OPTIONS=detect_stack_use_after_return=1" \
	  CFLAGS='-O1 -g -DGRAZE_DEBUG -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all'

test-install:
	sh spec/system/install.sh $(LUA_VERSION)

test-love: build/playground $(MODULE)
	sh spec/system/love.sh

# BROWSER=firefox takes Debian's Firefox, and QUICK=1 only the specs that depend on the host.
test-web: $(WASM)/graze-web $(NPM)/love.js $(MODULE)
	$(LUA_ENV) sh spec/system/web.sh $(if $(filter firefox,$(BROWSER)),firefox,chromium) $(QUICK:%=quick)

test-site: site
	@sh .ci/setup -- chromium
	NODE_PATH=$(NPM) node spec/system/web/site.js build/site build/screenshots

test-embed:
	+sh spec/system/embed.sh

test-tiled:
	$(MAKE) test SPECS=spec/system/rasterized.lua

test-dist: dist $(NPM)/love.js
	sh spec/system/dist.sh $(VERSION)

cross:
	+sh spec/system/cross.sh

C_FILES = $(shell find csrc spec bench examples web -name '*.[ch]' -o -name '*.cpp')
C_CHECKED = $(filter-out bench/% web/%,$(filter %.c,$(C_FILES)))
# The other benchmarks need the headers of peers that CI lacks.
BENCH_CHECKED = $(filter-out bench/shapes.c bench/world.c,$(wildcard bench/*.c))
LUA_FOLDERS = lua spec bench examples docs tools

# TIDY_NODES limits how many paths through a function the analyser follows.
lint: $(WASM)/lua/ready $(NPM)/love.js
	before=$$(cat $(GENERATED)); $(MAKE) generate; [ "$$before" = "$$(cat $(GENERATED))" ] || { echo "$(GENERATED) were stale"; exit 1; }
	clang-format --dry-run -Werror $(C_FILES)
	stylua --check $(LUA_FOLDERS)
	for file in web/*.js spec/system/web/*.js; do node --check $$file || exit; done
	actionlint .github/workflows/*
	luacheck -q $(LUA_FOLDERS) rockspec/*.rockspec
	lua-language-server --check lua --checklevel Warning --logpath $(BUILD)/luals --metapath $(BUILD)/luals
	for cc in gcc clang; do $$cc -std=c11 $(WARNINGS) -Werror -Icsrc $(LUA_CFLAGS) -fsyntax-only $(C_CHECKED) $(BENCH_CHECKED) || exit; done
	clang $(WASM_FLAGS) $(WARNINGS) -Werror -fsyntax-only web/*.c
	echo $(C_CHECKED) | xargs -n 8 -P "$$(nproc)" sh -c 'clang-tidy --quiet "$$@" -- -std=c11 -Icsrc $(LUA_CFLAGS) \
	  $(TIDY_NODES:%=-Xclang -analyzer-config -Xclang max-nodes=%) 2>/dev/null' sh

format:
	clang-format -i $(C_FILES)
	stylua $(LUA_FOLDERS)
