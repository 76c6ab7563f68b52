#!/bin/sh
# Fails if a folder includes a header of a folder that it must not depend on.
set -eu

status=0
while read -r folder allowed; do
    if grep -rnE --include='*.[ch]' '^#include "' "$folder" | grep -vE "#include \"($allowed)/"; then
        echo "$folder/ may include only: $allowed" >&2
        status=1
    fi
done <<'LAYERS'
base base
jvm base|jvm
tree base|jvm|tree
parse base|jvm|tree|parse
diff base|jvm|tree|diff
render base|jvm|tree|diff|render
cli base|jvm|tree|parse|diff|render|cli
LAYERS
exit $status
