#!/bin/sh
# Fails if a folder includes a header that it must not depend on, or if files include each other in a circle.
set -eu

status=0
while read -r folder allowed; do
    if grep -rnE --include='*.[ch]' '^#include "' "$folder" | grep -vE "#include \"($allowed)[/.]"; then
        echo "$folder/ may include only: $allowed" >&2
        status=1
    fi
done <<'LAYERS'
base base
jvm base|jvm
tree base|jvm|tree
parse base|jvm|tree|parse
diff base|jvm|tree|diff
diff/summary base|jvm|tree|diff/summary
diff/match base|jvm|tree|diff/(summary|match)
diff/judge base|jvm|tree|diff/(summary|judge)
diff/words base|jvm|tree|diff/(summary|judge|result|words)
render base|jvm|tree|diff|render
record base|jvm|tree|parse|diff/(summary|judge)|record
cli base|jvm|tree|parse|diff|record|render|cli
LAYERS

# A .c and its .h count as one file. tsort names the members of each circle.
if ! grep -rE --include='*.[ch]' '^#include "' base jvm tree parse diff record render cli |
    sed -E 's/\.[ch]:#include "/ /; s/(\.h)?".*//' | tsort >/dev/null; then
    echo "these files include each other in a circle; move what both need to a header of its own" >&2
    status=1
fi
exit $status
