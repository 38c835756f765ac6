# graze in love.js. guest.c and graze.js say how it works. Lua's source and the npm packages are fetched
# into build/, as neither is ours.
LOVE_JS_VERSION = 11.4.1
PLAYWRIGHT_VERSION = 1.66.1
WASM = build/wasm
NPM = build/npm/node_modules

LUA_CORE = lapi lauxlib ldebug ldo lfunc lgc lmem lobject lopcodes lstate lstring ltable ltm lvm lzio
WASM_OBJECTS = $(patsubst csrc/%.c,$(WASM)/graze/%.o,$(CORE_SOURCES) $(BIND_SOURCES)) $(LUA_CORE:%=$(WASM)/lua/%.o) \
  $(WASM)/guest.o $(WASM)/libc.o
# Only clang's Emscripten target makes code that can be placed anywhere. The headers are wasi-libc's.
WASM_FLAGS = --target=wasm32-unknown-emscripten -D__wasi__ -nostdlibinc -isystem /usr/include/wasm32-wasi -isystem $(WASM)/lua/src
WASM_COMPILE = clang $(WASM_FLAGS) -O2 -fPIC -fvisibility=hidden -ffp-contract=off -fno-math-errno -mbulk-memory \
  -mnontrapping-fptoint -msign-ext -MMD -MP -c -o $@

$(WASM)/lua/ready: web/lua.sed
	@sh .ci/setup -- clang lld wasi-libc libclang-rt-dev-wasm32 dpkg-dev
	@sh tools/debian_source.sh lua5.1 $(@D)
	@sed -i -f $< $(@D)/src/*.[ch]
	@touch $@

$(LUA_CORE:%=$(WASM)/lua/%.o): $(WASM)/lua/%.o: $(WASM)/lua/ready web/guest.h
	$(call SAY,CC) $(WASM_COMPILE) -w -include web/guest.h $(@D)/src/$*.c

$(WASM)/graze/%.o: csrc/%.c $(WASM)/lua/ready
	@mkdir -p $(@D)
	$(call SAY,CC) $(WASM_COMPILE) -std=c11 $<

$(WASM)/guest.o $(WASM)/libc.o: $(WASM)/%.o: web/%.c $(WASM)/lua/ready
	$(call SAY,CC) $(WASM_COMPILE) $(WARNINGS) -fno-builtin-strlen -fno-builtin-strcspn $<

$(WASM)/graze.wasm: $(WASM_OBJECTS)
	$(call SAY,LINK) wasm-ld --experimental-pic -pie --no-entry --import-memory --max-memory=4294967296 --strip-all \
	  --export=__wasm_call_ctors --allow-undefined $^ \
	  "$$(clang --target=wasm32-wasi -print-libgcc-file-name)" -o $@

$(WASM)/graze-web: $(WASM)/graze.wasm web/graze.js LICENSE
	@rm -rf $@
	@mkdir -p $@
	@cp $(WASM)/graze.wasm web/graze.js $@
	@cp LICENSE $@/LICENSE-graze.txt
	@cp $(WASM)/lua/COPYRIGHT $@/LICENSE-lua.txt

$(NPM)/love.js:
	@command -v npm >/dev/null || sh .ci/setup -- npm
	@npm install --silent --no-audit --no-fund --prefix build/npm love.js@$(LOVE_JS_VERSION) playwright-core@$(PLAYWRIGHT_VERSION)

# GAME is a folder with a main.lua. If it has no copy of graze, it gets one. WEB_FLAGS= gives the threaded build.
GAME ?= examples/playground
WEB ?= build/web
WEB_FLAGS ?= --compatibility
.PHONY: web
web: $(WASM)/graze-web $(NPM)/love.js
	@sh .ci/setup -- zip
	@sh web/pack.sh '$(GAME)' '$(WEB)' $(WEB_FLAGS)

-include $(WASM_OBJECTS:.o=.d)
