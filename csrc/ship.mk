# What leaves the checkout: the folder for LÖVE, the static library, and an installation.
PREFIX ?= /usr/local
LUA_ABI = $(LUA_VERSION:jit=5.1)
LUA_MODULES = $(filter-out lua/graze/definitions/%,$(wildcard lua/graze/*.lua lua/graze/*/*.lua))
VERSION = $(shell sed -n 's/^local VERSION = "\(.*\)"/\1/p' lua/graze/init.lua)

# LÖVE's name for the system that the compiler builds for, and LuaJIT's for the processor. Each
# entry is a part of the compiler's target and a name, and the first that matches wins.
SYSTEMS = mingw:Windows darwin:OSX macos:OSX -ios:iOS android:Android linux:Linux
PROCESSORS = aarch64:arm64 arm64:arm64 x86_64:x64 arm:arm i386:x86 i586:x86 i686:x86
MATCHES = $(foreach entry,$1,$(if $(findstring $(firstword $(subst :, ,$(entry))),$(TARGET)),$(lastword $(subst :, ,$(entry)))))
NAME_IN = $(or $(firstword $(call MATCHES,$1)),$(error LÖVE has no known name for the target "$(TARGET)"))
LOVE_OS = $(call NAME_IN,$(SYSTEMS))
LOVE_ARCH = $(call NAME_IN,$(PROCESSORS))
LOVE_FOLDER = build/love/graze

# LuaRocks and engines build without make, and the manual is read in the checkout, so these derived files are committed.
GENERATED = csrc/bind/version.h rockspec/graze-scm-1.rockspec docs/reference/*.md
NOTICE = Written by `make generate`. Do not edit.
MODULE_NAME = $(subst /,.,$(patsubst %/init,%,$(1:lua/%.lua=%)))

.PHONY: generate love love-binary play lib install amalgamation
generate:
	@$(LUA) tools/reference.lua
	@printf '%s\n' '// $(NOTICE)' '#define GZ_VERSION "$(VERSION)"' >csrc/bind/version.h
	@sed -e 's|@NOTICE@|$(NOTICE)|' \
	  -e 's|  @SOURCES@|$(foreach file,$(sort $(CORE_SOURCES) $(BIND_SOURCES)),  "$(file)",~)|' \
	  -e 's|    @MODULES@|$(foreach file,$(sort $(LUA_MODULES)),    ["$(call MODULE_NAME,$(file))"] = "$(file)",~)|' \
	  -e 's|~ |~|g; s|~$$||' rockspec/graze.rockspec.in | tr '~' '\n' >rockspec/graze-scm-1.rockspec

love: | $(filter setup,$(MAKECMDGOALS))
	@$(MAKE) love-binary LUA_VERSION=jit

love-binary: $(MODULE)
	@mkdir -p $(LOVE_FOLDER)/fast $(LOVE_FOLDER)/tiled $(LOVE_FOLDER)/bin/$(LOVE_OS)-$(LOVE_ARCH)
	@for file in $(LUA_MODULES:lua/graze/%=%); do cp lua/graze/$$file $(LOVE_FOLDER)/$$file; done
	@cp LICENSE $(LOVE_FOLDER)
	install $(MODULE) $(LOVE_FOLDER)/bin/$(LOVE_OS)-$(LOVE_ARCH)/graze$(suffix $(MODULE))

build/playground: love
	@rm -rf $@
	@cp -R examples/playground $@
	@cp -R $(LOVE_FOLDER) $@

play: build/playground
	love $<

$(OUT)/obj/modules.c: $(LUA_MODULES)
	@mkdir -p $(@D)
	@{ echo 'const char *const gzLuaModules[] = {'; \
	  for file in $(LUA_MODULES); do \
	    echo "\"$$file\"," | sed 's|lua/||; s|/init||; s|\.lua||; s|/|.|g'; \
	    echo '(const char *)(const unsigned char[]){'; od -An -v -tu1 $$file | sed 's/[0-9][0-9]*/&,/g'; echo '0},'; \
	  done; echo '0};'; } >$@

$(OUT)/obj/modules.o: $(OUT)/obj/modules.c
	$(call SAY,CC) $(COMPILE) -fvisibility=hidden -c -o $@ $<

lib: $(OUT)/libgraze.a
$(OUT)/libgraze.a: $(OBJECTS) $(OUT)/obj/graze.o $(OUT)/obj/modules.o
	@rm -f $@
	$(call SAY,AR) $(AR) qcs $@ $^

install: lib $(MODULE)
	root="$(DESTDIR)$(PREFIX)"; set -e; \
	install -d "$$root/include" "$$root/lib/pkgconfig" "$$root/lib/lua/$(LUA_ABI)/graze" \
	  "$$root/share/lua/$(LUA_ABI)/graze/fast" "$$root/share/lua/$(LUA_ABI)/graze/tiled"; \
	install -m 644 csrc/graze.h "$$root/include"; \
	install -m 644 $(OUT)/libgraze.a "$$root/lib"; \
	install $(MODULE) "$$root/lib/lua/$(LUA_ABI)/graze"; \
	for file in $(LUA_MODULES:lua/%=%); do install -m 644 lua/$$file "$$root/share/lua/$(LUA_ABI)/$$file"; done; \
	printf '%s\n' 'prefix=$(PREFIX)' 'Name: graze' 'Description: 2D collision detection and movement for Lua' \
	  'Version: $(VERSION)' 'Requires: lua$(LUA_VERSION)' 'Cflags: -I$${prefix}/include' \
	  'Libs: -L$${prefix}/lib -lgraze -lm' >"$$root/lib/pkgconfig/graze.pc"

amalgamation: build/dist/graze.c
build/dist/graze.c: tools/amalgamate.lua $(wildcard csrc/graze.[ch] csrc/*/*.[ch] csrc/*/*/*.[ch]) $(OUT)/obj/modules.c
	@mkdir -p $(@D)
	{ echo '// graze $(VERSION), written by `make amalgamation`. Do not edit.'; sed 's|^|// |' LICENSE; \
	  $(LUA) $< $(sort $(CORE_SOURCES)) $(sort $(BIND_SOURCES)) csrc/graze.c && cat $(OUT)/obj/modules.c; } >$@
	cp csrc/graze.h $(@D)

-include $(OUT)/obj/graze.d
