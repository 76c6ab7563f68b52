#!/bin/bash
# The logic of the GitHub action and of the GitLab example. Every input comes through the environment.
#   diff    start JFLAME_BEFORE_COMMAND and JFLAME_AFTER_COMMAND, or compare the profiles JFLAME_BEFORE and
#           JFLAME_AFTER; the outputs go into JFLAME_FOLDER
#   github  write the step summary, update one comment, and fail if a limit was exceeded
#   gitlab  upload the picture, update one note, and fail if a limit was exceeded
set -euo pipefail

scripts=$(dirname "$0")
jflame=${JFLAME:-$scripts/../build/jflame}
folder=${JFLAME_FOLDER:-$(mktemp -d "${RUNNER_TEMP:-/tmp}/jflame.XXXXXX")}
name=${JFLAME_NAME:-jflame}
export MARKER="<!-- ${name//[^A-Za-z0-9._]/_} -->"

compare() {
    local command=diff sides=("${JFLAME_BEFORE:-}" "${JFLAME_AFTER:-}") options=() line status=0
    if [ -n "${JFLAME_BEFORE_COMMAND:-}${JFLAME_AFTER_COMMAND:-}" ]; then
        command=record sides=("${JFLAME_BEFORE_COMMAND:-}" "${JFLAME_AFTER_COMMAND:-}")
        [ -z "${JFLAME_READY:-}" ] || options+=("--ready=$JFLAME_READY")
        [ "${JFLAME_LOCKSTEP:-}" != true ] || options+=(--lockstep)
    elif [ -n "${JFLAME_INTERVAL:-}" ]; then
        options+=("--interval=$JFLAME_INTERVAL")
    fi
    if [ -z "${sides[0]}" ] || [ -z "${sides[1]}" ]; then
        echo "jflame: give both before-command and after-command, or both before and after" >&2
        exit 2
    fi
    while IFS= read -r line; do
        [ -z "$line" ] || options+=("--fail-over=$line")
    done <<<"${JFLAME_FAIL_OVER:-}"
    while IFS= read -r line; do
        [ -z "$line" ] || options+=("$line")
    done <<<"${JFLAME_OPTIONS:-}"

    mkdir -p "$folder"
    "$scripts/as-text.sh" "$jflame" "$command" -q --image-url= "${options[@]}" -o "$folder/diff.png" -o "$folder/diff.html" \
        -o "$folder/diff.md" -o "$folder/diff.json" -- "${sides[@]}" || status=$?
    # A limit that is exceeded (1) or in doubt (3) fails the job later, once the answer is posted.
    case $status in 0 | 1 | 3) echo "$status" >"$folder/.status" ;; *) exit "$status" ;; esac
    local verdict
    verdict=$(jq -r .verdict "$folder/diff.json")
    printf 'folder=%s\nverdict=%s\n' "$folder" "$verdict" >>"${GITHUB_OUTPUT:-/dev/stdout}"
}

# The Markdown under this job's marker, and then the given last line.
body() {
    printf '%s\n' "$MARKER"
    tail -n +2 "$folder/diff.md"
    printf '\n%s\n' "$1"
}

# A token goes in through a file descriptor, so that no process listing shows it.
github() {
    curl -fsS -H @<(printf 'Authorization: Bearer %s\n' "$GH_TOKEN") "$@"
}

gitlab() {
    curl -fsS -H @<(printf 'PRIVATE-TOKEN: %s\n' "$GITLAB_TOKEN") "$@"
}

# find_own SERVICE LIST AUTHOR: the id of the author's comment with this job's marker, if there is one.
find_own() {
    local own='' page=1 batch
    while [ -z "$own" ]; do
        batch=$("$1" "$2?per_page=100&page=$page") || return
        page=$((page + 1))
        [ "$(jq length <<<"$batch")" -gt 0 ] || break
        own=$(jq -r --arg author "$3" '[.[] | select((.user.login // .author.username) == $author and
            (.body | startswith(env.MARKER)))][0].id // empty' <<<"$batch")
    done
    echo "$own"
}

comment_on_github() {
    local issues=$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/issues author own
    # Unlike /user, this also answers the token of a workflow or of an app.
    author=$(github "$GITHUB_GRAPHQL_URL" --data '{"query": "{ viewer { login } }"}' | jq -er .data.viewer.login) &&
        own=$(find_own github "$issues/$JFLAME_PULL_REQUEST/comments" "$author") || return
    local request=(-X POST "$issues/$JFLAME_PULL_REQUEST/comments")
    [ -z "$own" ] || request=(-X PATCH "$issues/comments/$own")
    jq -Rs '{body: .}' <<<"$1" | github "${request[@]}" --data-binary @- >/dev/null
}

post_to_github() {
    local text
    text=$(body "${JFLAME_LINK:+[The picture and the page]($JFLAME_LINK)}")
    printf '%s\n' "$text" >>"$GITHUB_STEP_SUMMARY"
    if [ -n "${JFLAME_PULL_REQUEST:-}" ] && ! comment_on_github "$text"; then
        echo "::warning::jflame could not comment. That needs 'pull-requests: write', which forks do not get; the answer is in the step summary."
    fi
}

post_to_gitlab() {
    local project=$CI_API_V4_URL/projects/$CI_PROJECT_ID picture author own
    local notes=$project/merge_requests/$CI_MERGE_REQUEST_IID/notes
    picture=$(gitlab "$project/uploads" -F "file=@-;filename=diff.png" <"$folder/diff.png" | jq -r .markdown)
    author=$(gitlab "$CI_API_V4_URL/user" | jq -r .username)
    own=$(find_own gitlab "$notes" "$author")
    body "$picture" | gitlab "$notes${own:+/$own}" -X "$([ -n "$own" ] && echo PUT || echo POST)" --data-urlencode body@- >/dev/null
}

for tool in jq curl; do
    command -v $tool >/dev/null || { echo "jflame: $tool is missing; install it in this job" >&2; exit 2; }
done

case ${1:-} in
diff) compare ;;
github | gitlab)
    "post_to_$1"
    exit "$(cat "$folder/.status")"
    ;;
*)
    echo "usage: pull-request.sh diff|github|gitlab" >&2
    exit 2
    ;;
esac
