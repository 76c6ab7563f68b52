# Add to .gitlab-ci.yml. jflame's source is in tools/jflame, and GITLAB_TOKEN is a masked project access token with the
# api scope. A job runs in a merge request's pipeline only if it has that rule itself.
.on-merge-requests:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"

startup-jars:
  extends: .on-merge-requests
  image: maven:3-eclipse-temurin-17
  variables:
    GIT_DEPTH: 0
  script:
    # A merged results pipeline builds a merge, whose first parent is the target branch.
    - git worktree add base "${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}"
    - mvn -B -q package -DskipTests -f base/pom.xml && cp base/target/app.jar base.jar
    - mvn -B -q package -DskipTests && cp target/app.jar head.jar
  artifacts:
    paths: [base.jar, head.jar]

startup:
  extends: .on-merge-requests
  needs: [startup-jars]
  image: debian:12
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
