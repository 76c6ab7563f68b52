# Turns the page's styles and script into lists of bytes for C to include, with coreutils and sed alone.

VIEWER := render/page/viewer
LIST_BYTES = @mkdir -p $(@D) && { od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g'; echo 0; } >$@

# One script without comments, each module after those it imports. They share a scope, so top-level names must be
# unique; and an import must take one line.
$(BUILD)/$(VIEWER)/viewer.js: $(sort $(wildcard $(VIEWER)/*.js))
	@mkdir -p $(@D)
	grep '^import ' $^ | sed "s|\(.*\):import .*'\./\(.*\)';|$(VIEWER)/\2 \1|" | tsort >$@.order
	sed -e '/^import /d' -e 's/^export //' -e 's/^ *//' -e '/^\/\*\*$$/,/^\*\/$$/d' -e '/^\/\*\*.*\*\/$$/d' \
		-e '/^\/\//d' -e '/^$$/d' $$(cat $@.order) >$@

# The Content-Security-Policy lets only this script run.
$(BUILD)/$(VIEWER)/viewer.js.sha256: $(BUILD)/$(VIEWER)/viewer.js
	sha256sum <$< | cut -c1-64 | tr a-f A-F | basenc --base16 -d | base64 | tr -d '\n' >$@

$(BUILD)/$(VIEWER)/%.inc: $(VIEWER)/%
	$(LIST_BYTES)

$(BUILD)/$(VIEWER)/%.inc: $(BUILD)/$(VIEWER)/%
	$(LIST_BYTES)

$(BUILD)/render/page/html.o: $(BUILD)/$(VIEWER)/document.css.inc
$(BUILD)/render/page/page.o: $(addprefix $(BUILD)/$(VIEWER)/,viewer.css.inc viewer.js.inc viewer.js.sha256.inc)
$(BUILD)/render/report/report_page.o: $(BUILD)/$(VIEWER)/report.css.inc
