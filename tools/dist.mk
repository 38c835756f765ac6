# The release, in build/dist. Each binary is a target of its own, so that they build side by side.
# zig is the cross compiler for the desktops: the one on the path, or else conda-forge's.
DIST = build/dist/graze-$(VERSION)
RELEASE = build/release
JIT_HEADERS = $(shell pkg-config --variable=includedir luajit)
ZIG = PATH="$$PATH:$(CURDIR)/build/zig/bin" zig
RELEASE_FLAGS = -std=c11 -O2 -g0 -fPIC -fvisibility=hidden -ffp-contract=off -fno-math-errno -Icsrc -I$(JIT_HEADERS) -shared -s
# The address that the versioned rockspec names. Its tag is v$(VERSION).
REPOSITORY ?= git+file://$(CURDIR)

.PHONY: dist dist-files dist-tools
dist: dist-tools
	@rm -rf build/dist/graze-*
	@mkdir -p build/dist
	+@$(MAKE) $(if $(findstring -j,$(MAKEFLAGS)),,-j"$$(nproc)") dist-files

dist-tools:
	@sh .ci/setup jit -- zip git clang lld libgcc-12-dev-armel-cross
	@$(ZIG) version >/dev/null 2>&1 || micromamba create -qy -p build/zig -c conda-forge zig

dist-files: amalgamation $(DIST)-love.zip $(DIST)-android.zip $(DIST)-web.zip $(DIST)-1.src.rock

# The Lua files are in the zip, so a binary is the amalgamation's C alone.
$(RELEASE)/core.c: tools/amalgamate.lua $(wildcard csrc/*/*.[ch] csrc/*/*/*.[ch])
	@mkdir -p $(@D)
	$(call SAY,JOIN) $(LUA) $< $(sort $(CORE_SOURCES)) $(sort $(BIND_SOURCES)) >$@

# A Windows library must name the DLL that each function comes from. LÖVE's is lua51.dll.
$(RELEASE)/lua51.lib:
	@mkdir -p $(@D)
	@{ echo EXPORTS; grep -ohE '\bluaL?_[a-z_]+' $(JIT_HEADERS)/lua.h $(JIT_HEADERS)/lauxlib.h | sort -u; } >$(@:.lib=.def)
	@$(ZIG) dlltool -m i386:x86-64 -D lua51.dll -d $(@:.lib=.def) -l $@

DESKTOPS = Windows-x64/graze.dll Linux-x64/graze.so Linux-arm64/graze.so OSX-x64/graze.so OSX-arm64/graze.so
FOR_Windows-x64 = x86_64-windows-gnu $(RELEASE)/lua51.lib
# zig's own library lacks what __builtin_cpu_supports reads.
FOR_Linux-x64 = x86_64-linux-gnu.2.17 $(shell x86_64-linux-gnu-gcc -print-libgcc-file-name)
FOR_Linux-arm64 = aarch64-linux-gnu.2.17
# codesign adds a load command, and would overwrite the first function if the header had no room for it.
FOR_MACOS = macos.11.0 -undefined dynamic_lookup -Wl,-headerpad,0x1000
FOR_OSX-x64 = x86_64-$(FOR_MACOS)
FOR_OSX-arm64 = aarch64-$(FOR_MACOS)

$(DESKTOPS:%=$(RELEASE)/bin/%): $(RELEASE)/bin/%: $(RELEASE)/core.c $(RELEASE)/lua51.lib tools/dist.mk
	@mkdir -p $(@D)
	$(call SAY,CC) $(ZIG) cc $(RELEASE_FLAGS) $< -target $(FOR_$(*D)) -o $@

$(DIST)-love.zip: $(DESKTOPS:%=$(RELEASE)/bin/%)
	@rm -rf $(RELEASE)/graze
	@cp -R lua/graze $(RELEASE)
	@cp LICENSE $(RELEASE)/graze
	@cd $(RELEASE) && cp --parents $(DESKTOPS:%=bin/%) graze && zip -qr ../../$@ graze

# Debian has no Android NDK, so empty libraries stand in for those that the binary must name. It finds Lua
# in liblove.so. Android 15 needs pages of 16 KB, and a Lua error needs the unwind tables.
ABIS = arm64-v8a armeabi-v7a
FOR_arm64-v8a = aarch64-linux-android21
FOR_armeabi-v7a = armv7a-linux-androideabi21
RUNTIME_armeabi-v7a = /usr/lib/gcc-cross/arm-linux-gnueabi/12/libgcc.a
ANDROID = $(RELEASE)/android/app/src/main/jniLibs
ANDROID_CC = clang --target=$(FOR_$*) -nostdlib -nostdlibinc -isystem tools/libc -fuse-ld=lld -Qunused-arguments

$(ANDROID)/%/graze.core.so: $(RELEASE)/core.c tools/dist.mk
	@mkdir -p $(@D) $(RELEASE)/$*
	@for name in love m c; do $(ANDROID_CC) -shared -x c /dev/null -Wl,-soname,lib$$name.so -o $(RELEASE)/$*/lib$$name.so; done
	@echo '{ global: luaopen_graze_core; local: *; };' >$(RELEASE)/$*/exports
	$(call SAY,CC) $(ANDROID_CC) $(RELEASE_FLAGS) -funwind-tables -Werror=implicit-function-declaration $< $(RUNTIME_$*) \
	  -L$(RELEASE)/$* -Wl,--no-as-needed -llove -lm -lc -o $@ \
	  -Wl,--version-script=$(RELEASE)/$*/exports,-z,max-page-size=16384,--hash-style=both,-soname,graze.core.so

$(DIST)-android.zip: $(ABIS:%=$(ANDROID)/%/graze.core.so)
	@cp LICENSE $(RELEASE)/android/LICENSE-graze.txt
	@cd $(RELEASE)/android && zip -qr ../../../$@ .

$(DIST)-web.zip: $(WASM)/graze-web
	@zip -qj $@ $</*

# A source rock is a zip of the rockspec and the checkout that its address would give.
$(DIST)-1.src.rock:
	@rm -rf $(RELEASE)/rock
	@mkdir -p $(RELEASE)/rock
	@sed -e '/^--.*\(make generate\|no public address\)/d' -e 's/"scm-1"/"$(VERSION)-1"/' \
	  -e 's|^source = .*|source = { url = "$(REPOSITORY)", tag = "v$(VERSION)" }|' rockspec/graze-scm-1.rockspec >$(DIST)-1.rockspec
	@git archive --prefix="$$(basename '$(REPOSITORY)' .git)/" HEAD | tar -xC $(RELEASE)/rock
	@cp $(DIST)-1.rockspec $(RELEASE)/rock
	@cd $(RELEASE)/rock && zip -qr ../../../$@ .
