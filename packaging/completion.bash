# bash completion for jflame. It reads the options from --help, so the two cannot disagree.
# shellcheck shell=bash
_jflame() {
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} help choices
    help=$("${COMP_WORDS[0]}" "${COMP_WORDS[1]}" --help 2>/dev/null)
    if [ "$COMP_CWORD" -eq 1 ]; then
        choices="$("${COMP_WORDS[0]}" --help | sed -n 's/^  jflame \([a-z]*\) .*/\1/p' | sort -u) --help --version"
    elif [[ $word == -* ]]; then
        choices=$(sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p' <<<"$help")
    else
        choices=$(awk -v option="$previous" '$1 == option && $2 ~ /\|/ { gsub(/\||[A-Z]+/, " ", $2); print $2 }' <<<"$help")
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _jflame jflame
