BENCHES = segments shapes
BENCH_SHARED = bench/bench.c bench/freedoom.c
PEERS_segments = $(BUILD)/bench/cgal.o -lgeos_c -lgmp -lmpfr -lstdc++
PEERS_shapes = $(BUILD)/bench/box2d.o -lbox2d -lchipmunk -lstdc++

$(BUILD)/bench/%.o: bench/%.cpp
	@mkdir -p $(@D)
	$(CXX) -std=c++17 -O3 -DNDEBUG -c -o $@ $<

$(BENCHES:%=$(BUILD)/bench/%): $(BUILD)/bench/%: bench/%.c $(BENCH_SHARED) $(CORE_OBJECTS) 
	@mkdir -p $(@D)
	$(COMPILE) -o $@ $< $(BENCH_SHARED) $(CORE_OBJECTS) $(PEERS_$*) -lm

.PHONY: bench bench-lua
bench: $(BENCHES:%=bench-%)

bench-%: $(BUILD)/bench/%
	@$<
	@$(MAKE) -s bench-lua LUA_VERSION=5.4 SCRIPT=bench/$*.lua
	@$(MAKE) -s bench-lua LUA_VERSION=jit SCRIPT=bench/$*.lua

bench-lua: $(MODULE)
	@$(LUA_ENV) $(LUA) $(SCRIPT)

$(BUILD)/bench/segments: $(BUILD)/bench/cgal.o
$(BUILD)/bench/shapes: $(BUILD)/bench/box2d.o
