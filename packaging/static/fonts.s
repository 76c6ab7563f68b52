/* The two faces inside the static file. */
    .section .rodata
    .globl regular_font, regular_font_end, bold_font, bold_font_end
regular_font:
    .incbin "LiberationSans-Regular.ttf"
regular_font_end:
bold_font:
    .incbin "LiberationSans-Bold.ttf"
bold_font_end:
