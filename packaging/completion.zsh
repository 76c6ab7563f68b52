#compdef jflame
# zsh completion for jflame. It reads the options from --help, so the two cannot disagree.

local help choices
help=$($words[1] $words[2] --help 2>/dev/null)
if (( CURRENT == 2 )); then
    choices="$($words[1] --help | sed -n 's/^  jflame \([a-z]*\) .*/\1/p' | sort -u) --help --version"
elif [[ $words[CURRENT] == -* ]]; then
    choices=$(sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p' <<<$help)
else
    choices=$(awk -v option=$words[CURRENT-1] '$1 == option && $2 ~ /\|/ { gsub(/\||[A-Z]+/, " ", $2); print $2 }' <<<$help)
fi
if [[ -n $choices ]]; then compadd -- $=choices; else _files; fi
