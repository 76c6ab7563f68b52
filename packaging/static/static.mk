# What `make static` changes in the ordinary build. It is given BUILD and ARCH.

CFLAGS ?= -O2
include Makefile

CPU := $(if $(filter arm64,$(ARCH)),aarch64,x86_64)
TRIPLET := $(CPU)-linux-gnu
ROOT := $(abspath $(BUILD)/debian)
LIBRARY_FOLDER := $(ROOT)/usr/lib/$(TRIPLET)
STANDALONE := $(patsubst %.c,$(BUILD)/%.o,$(wildcard packaging/static/*.c))

override CC := $(TRIPLET)-gcc --sysroot=$(ROOT) -B$(LIBRARY_FOLDER)
PKG_CONFIG := true
LIBRARY_CPPFLAGS := -DJFLAME_STATIC $(addprefix -isystem $(ROOT)/usr/include/,$(TRIPLET) . cairo freetype2)
WRAPPED := setlocale nl_langinfo dlopen access FT_New_Face FcInitLoadConfigAndFonts
ALL_LDLIBS := -static-pie -s -Wl,--gc-sections,-z,noexecstack $(WRAPPED:%=-Wl,--wrap=%) \
	$(addprefix -l,cairo pixman-1 fontconfig freetype png16 curl nghttp2 ssl crypto archive nettle lzma bz2 yaml zstd z \
	deflate jansson expat pcre2-8 protobuf-c unistring brotlidec brotlicommon m)

all: $(BUILD)/NOTICES
$(BUILD)/jflame: $(STANDALONE) $(BUILD)/fonts.o $(ROOT)/isal/bin/isa-l.a $(BUILD)/unused.ld
$(OBJECTS) $(STANDALONE): $(ROOT)/NOTICES packaging/static/static.mk
-include $(STANDALONE:.o=.d)

# glibc warns of every function that could load a library, and standalone.c sees to it that none does.
$(ROOT)/NOTICES: packaging/static/fetch.sh
	$< $(ARCH) $(ROOT)
	$(TRIPLET)-objcopy --remove-section='.gnu.warning.*' $(LIBRARY_FOLDER)/libc.a

$(BUILD)/NOTICES: $(ROOT)/NOTICES
	cp $< $@

$(BUILD)/fonts.o: packaging/static/fonts.s $(ROOT)/NOTICES
	$(TRIPLET)-as -I$(ROOT)/usr/share/fonts/truetype/liberation2 $< -o $@

# jflame's flags are not for it.
$(ROOT)/isal/bin/isa-l.a: MAKEOVERRIDES :=
$(ROOT)/isal/bin/isa-l.a: $(ROOT)/NOTICES
	$(MAKE) -C $(ROOT)/isal -f Makefile.unx lib units=igzip have_threads=n host_cpu=$(CPU) \
		CC=$(TRIPLET)-gcc AR=$(TRIPLET)-ar >/dev/null

# libcurl refers to libraries for other protocols, logins and cookies, which a plain GET never reaches.
$(BUILD)/unused.ld: $(ROOT)/NOTICES
	$(TRIPLET)-nm --quiet -uj $(LIBRARY_FOLDER)/libcurl.a | sort -u | \
		sed -En 's/^(gss|GSS|ldap|ber|RTMP|libssh2|psl|idn2)_.*/PROVIDE(& = abort);/p' >$@
