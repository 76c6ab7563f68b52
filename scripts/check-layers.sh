#!/bin/sh
# Fails if a folder includes a header that it must not depend on.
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
diff/judge base|jvm|tree|diff/(summary|judge)
diff/words base|jvm|tree|diff/(summary|judge|result|words)
render base|jvm|tree|diff|render
cli base|jvm|tree|parse|diff|render|cli
LAYERS
exit $status
