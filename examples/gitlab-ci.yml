# Add to .gitlab-ci.yml. An earlier job leaves base.jar and head.jar as artifacts, jflame's source is in
# tools/jflame, and GITLAB_TOKEN is a masked project access token with the api scope.
startup:
  image: debian:12
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_SUBMODULE_STRATEGY: normal
    JFLAME_BEFORE_COMMAND: java -jar base.jar --server.port={port}
    JFLAME_AFTER_COMMAND: java -jar head.jar --server.port={port}
    JFLAME_READY: http://127.0.0.1:{port}/actuator/health
    JFLAME_LOCKSTEP: 'true'
    JFLAME_FAIL_OVER: 5%
    JFLAME_FOLDER: startup
  script:
    - apt-get update -qq && apt-get install -y -qq make curl jq default-jdk-headless
    - make -s -C tools/jflame -j"$(nproc)" deps all
    - tools/jflame/scripts/pull-request.sh diff
    - tools/jflame/scripts/pull-request.sh gitlab
  artifacts:
    when: always
    paths: [startup]
