BENCHES = segments shapes world polygons paths frames
BENCH_SHARED = bench/bench.c bench/freedoom.c
PEERS_segments = $(BUILD)/bench/cgal.o -lgeos_c -lgmp -lmpfr -lstdc++
PEERS_shapes = $(BASE_OBJECT) $(BUILD)/bench/box2d.o -lbox2d -lchipmunk -lstdc++
PEERS_polygons = $(BUILD)/bench/clipper.o $(BUILD)/bench/cgal_mesh.o -lpolyclipping -lgeos_c -lgmp -lmpfr -lstdc++
PEERS_paths = $(BUILD)/bench/recast.o -lRecast -lDetour -lstdc++
PEERS_world = -lembree3 -lchipmunk

# Some benchmarks race this earlier commit, if the checkout has it.
BASE ?= b00ad11
BASE_FOLDER = $(if $(shell git cat-file -t '$(BASE)' 2>/dev/null),build/base/$(BASE))
.PHONY: bench-base
bench-base:
	@if [ -n '$(BASE_FOLDER)' ]; then \
	  [ -d $(BASE_FOLDER) ] || git archive --prefix=$(BASE_FOLDER)/ '$(BASE)' | tar x; \
	  $(MAKE) -s -C $(BASE_FOLDER) BUILD=build; fi

# Its pair queries, under names that begin with base_.
BASE_CALLS = gzIntersects gzDistance gzPenetration gzContacts gzRayCast
BASE_OBJECT = $(BASE_FOLDER:%=%/pairs.o)
build/base/%/pairs.o: | bench-base
	$(LD) -r -o $@ $(@D)/build/obj/*/*.o
	objcopy $(foreach name,$(BASE_CALLS),--redefine-sym $(name)=base_$(name) -G base_$(name)) $@

$(BUILD)/bench/%.o: bench/%.cpp
	@mkdir -p $(@D)
	$(call SAY,CXX) $(CXX) -std=c++17 -O3 -DNDEBUG -c -o $@ $<

$(BENCHES:%=$(BUILD)/bench/%): $(BUILD)/bench/%: bench/%.c $(BENCH_SHARED) $(CORE_OBJECTS)
	@mkdir -p $(@D)
	$(call SAY,CC) $(COMPILE) -o $@ $< $(BENCH_SHARED) $(CORE_OBJECTS) $(PEERS_$*) -lm

.PHONY: bench bench-lua bench-love
bench: $(BENCHES:%=bench-%) bench-move bench-bump bench-heaps bench-bodies bench-fields bench-snapshot bench-tiled bench-growth bench-extremes bench-web

bench-web: $(WASM)/graze-web $(NPM)/love.js
	@BUMP='$(BUMP)' sh bench/web.sh

bench-bodies:
	@$(MAKE) -s bench-love LUA_VERSION=jit SCRIPT=bench/bodies.lua

bench-world: $(BUILD)/bench/world
	@$<
	@$(MAKE) -s bench-love LUA_VERSION=jit SCRIPT=bench/world.lua

bench-polygons bench-paths bench-frames: bench-%: $(BUILD)/bench/%
	@$<

bench-segments: $(BUILD)/bench/segments
bench-shapes: $(BUILD)/bench/shapes
bench-segments bench-shapes bench-move bench-bump bench-heaps bench-fields bench-snapshot bench-tiled bench-growth bench-extremes: bench-%:
	@$<
	@$(MAKE) -s bench-lua LUA_VERSION=5.4 SCRIPT=bench/$*.lua
	@$(MAKE) -s bench-lua LUA_VERSION=jit SCRIPT=bench/$*.lua

bench-lua: $(MODULE) $(SPEC_MODULES) bench-base
	@BASE_FOLDER=$(BASE_FOLDER) BUMP='$(BUMP)' $(LUA_ENV) $(LUA) $(SCRIPT)

bench-love: $(MODULE) $(OUT)/meter.so
	@$(LUA_ENV) love spec/support/headless $(SCRIPT)

$(BUILD)/bench/segments: $(BUILD)/bench/cgal.o
$(BUILD)/bench/shapes: $(BUILD)/bench/box2d.o $(BASE_OBJECT)
$(BUILD)/bench/polygons: $(BUILD)/bench/clipper.o $(BUILD)/bench/cgal_mesh.o
$(BUILD)/bench/paths: $(BUILD)/bench/recast.o
