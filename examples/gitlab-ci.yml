# Add to .gitlab-ci.yml. An earlier job leaves profiles/base and profiles/head as artifacts, jflame's source is in
# tools/jflame, and GITLAB_TOKEN is a masked project access token with the api scope.
startup:
  image: debian:12
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_SUBMODULE_STRATEGY: normal
    JFLAME_BEFORE: profiles/base
    JFLAME_AFTER: profiles/head
    JFLAME_INTERVAL: 10ms
    JFLAME_FAIL_OVER: 5%
    JFLAME_FOLDER: startup
  script:
    - apt-get update -qq && apt-get install -y -qq make curl jq
    - make -s -C tools/jflame -j"$(nproc)" deps all
    - tools/jflame/scripts/pull-request.sh diff
    - tools/jflame/scripts/pull-request.sh gitlab
  artifacts:
    when: always
    paths: [startup]
