#!/bin/bash
# Usage: collect-pod.sh POD FOLDER [CONTAINER]. Waits until a new pod is Ready, ends its recording, and saves one run.
# The JVM must have the recorder's options in JAVA_TOOL_OPTIONS, and record to JFLAME_RECORDING (/tmp/run.jfr).
set -euo pipefail
[ $# -ge 2 ] || { echo "usage: collect-pod.sh POD FOLDER [CONTAINER]" >&2; exit 2; }
pod=$1 folder=$2 container=${3:-} recording=${JFLAME_RECORDING:-/tmp/run.jfr}
[ ! -e "$folder" ] || { echo "collect-pod.sh: $folder exists; give each run a new folder" >&2; exit 2; }

kubectl wait --for=condition=Ready --timeout=10m "pod/$pod" >/dev/null
# Only the JVM's container, and of it only times and limits: a spec holds secrets.
description=$(kubectl get pod "$pod" -o json | jq --arg asked "$container" '
    [.spec.containers[].name] as $names
    | first(($asked | select(. != "")), (.metadata.annotations["kubectl.kubernetes.io/default-container"] // empty),
            ($names | select(length == 1)[0]), "") as $name
    | if $names | index($name) then . else "collect-pod.sh: name one of the containers \($names | join(", "))\n" | halt_error(2) end
    | def only(fields): map(select(.name == $name) | fields);
      {kind, spec: {resources: .spec.resources, containers: .spec.containers | only({name, resources})},
       status: {resources: .status.resources, conditions: .status.conditions | map({type, status, lastTransitionTime}),
                containerStatuses: .status.containerStatuses | only({name, state, resources})}}')
container=$(jq -r '.spec.containers[0].name' <<<"$description")

inside() {
    kubectl exec -i "$pod" -c "$container" -- sh -s "$recording"
}

umask 077
mkdir -p "$(dirname "$folder")"
staged=$(mktemp -d "$(dirname "$folder")/.pod-XXXXXX")
trap 'rm -rf "$staged"' EXIT
printf '%s\n' "$description" >"$staged/pod.json"

# First, since it goes on counting. The second place is that of cgroup v1.
inside >"$staged/cpu.stat" <<'END'
cat /sys/fs/cgroup/cpu.max /sys/fs/cgroup/cpu.stat /sys/fs/cgroup/cpu/cpu.stat 2>/dev/null || true
END
[ -s "$staged/cpu.stat" ] || rm "$staged/cpu.stat"

inside >"$staged/run.jfr" <<'END'
set -e
# jcmd is a JVM too, and would record itself into the same file.
unset JAVA_TOOL_OPTIONS
for process in /proc/[0-9]*; do
    if grep -qsF -- "$1" "$process/environ" && grep -qs libjvm "$process/maps"; then jvm=${process#/proc/}; fi
done
[ -n "${jvm:-}" ] || { echo "collect-pod.sh: no JVM in the container has $1 in JAVA_TOOL_OPTIONS" >&2; exit 2; }
jcmd=$(dirname "$(readlink "/proc/$jvm/exe")")/jcmd
library=$(grep -o '/.*libasyncProfiler.*' "/proc/$jvm/maps" | head -n 1)
asprof=${library%/*}/../bin/asprof
if [ -z "$library" ]; then
    "$jcmd" "$jvm" JFR.stop name=1
elif [ -x "$asprof" ]; then
    "$asprof" stop "$jvm"
else
    "$jcmd" "$jvm" JVMTI.agent_load "$library" stop
fi </dev/null >/dev/null
cat "$1"
END

kubectl logs "$pod" -c "$container" >"$staged/app.log"
mv "$staged" "$folder"
