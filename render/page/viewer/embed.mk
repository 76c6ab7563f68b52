# Turns the page's styles and script into lists of bytes for C to include.

VIEWER := render/page/viewer
LIST_BYTES = @mkdir -p $(@D) && { od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g'; echo 0; } >$@

# The names of methods are kept, so that an error in a user's browser can be traced. esbuild escapes any "</script".
$(BUILD)/$(VIEWER)/viewer.js: $(wildcard $(VIEWER)/*.js) $(VIEWER)/embed.mk | $(AFTER_DEPS)
	$(ESBUILD) $(VIEWER)/main.js --bundle --format=esm --target=es2022 --minify \
		--log-level=warning --outfile=$@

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
