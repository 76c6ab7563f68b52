name: jflame
description: Start two builds of a JVM program, or compare their profiles, and post the answer on the pull request

inputs:
  before-command:
    description: The shell command that starts the base, such as java -jar base/target/app.jar --server.port={port}
  after-command:
    description: The shell command that starts the pull request's build
  ready:
    description: A URL that answers 2xx, tcp:PORT, log:REGEX or exit
  lockstep:
    description: Whether the two may run at once, taking turns, which has far less noise
    default: 'false'
  before:
    description: In place of the commands, a profile or a folder of them
  after:
    description: In place of the commands, a profile or a folder of them
  interval:
    description: The sampling interval of collapsed stacks, such as 10ms
  fail-over:
    description: Limits, one a line, such as 5% or gc=10%
  options:
    description: More arguments for jflame record or jflame diff, one a line
  binary:
    description: The path of jflame's static file. Without it, jflame is built on Debian or Ubuntu, and cached
  name:
    description: Names the artifact and the comment, so that one pull request can have several
    default: jflame
  comment:
    description: Whether to keep a comment on the pull request up to date
    default: 'true'
  token:
    description: A token that may write to pull requests
    default: ${{ github.token }}

outputs:
  verdict:
    description: slower, faster, mixed or unchanged
    value: ${{ steps.diff.outputs.verdict }}
  folder:
    description: The folder that holds diff.png, diff.html, diff.md and diff.json
    value: ${{ steps.diff.outputs.folder }}

runs:
  using: composite
  steps:
    - name: Find jflame
      id: binary
      shell: bash
      env:
        JFLAME_BINARY: ${{ inputs.binary }}
      run: '"$GITHUB_ACTION_PATH/scripts/provide-binary.sh" prepare'
    - name: Look in the cache
      id: cache
      if: inputs.binary == ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.binary.outputs.path }}
        key: ${{ steps.binary.outputs.key }}
    - name: Build jflame
      if: inputs.binary == '' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/provide-binary.sh" build'
    # At once, since a job that fails on a limit would save nothing at its end.
    - name: Keep it in the cache
      if: inputs.binary == '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.binary.outputs.path }}
        key: ${{ steps.binary.outputs.key }}
    - name: Compare
      id: diff
      shell: bash
      env:
        JFLAME: ${{ steps.binary.outputs.path }}
        JFLAME_BEFORE_COMMAND: ${{ inputs.before-command }}
        JFLAME_AFTER_COMMAND: ${{ inputs.after-command }}
        JFLAME_READY: ${{ inputs.ready }}
        JFLAME_LOCKSTEP: ${{ inputs.lockstep }}
        JFLAME_BEFORE: ${{ inputs.before }}
        JFLAME_AFTER: ${{ inputs.after }}
        JFLAME_INTERVAL: ${{ inputs.interval }}
        JFLAME_FAIL_OVER: ${{ inputs.fail-over }}
        JFLAME_OPTIONS: ${{ inputs.options }}
      run: '"$GITHUB_ACTION_PATH/scripts/pull-request.sh" diff'
    - name: Upload the picture and the page
      id: upload
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.name }}
        path: ${{ steps.diff.outputs.folder }}
        overwrite: true
    - name: Post the answer
      shell: bash
      env:
        GH_TOKEN: ${{ inputs.token }}
        JFLAME_FOLDER: ${{ steps.diff.outputs.folder }}
        JFLAME_NAME: ${{ inputs.name }}
        JFLAME_LINK: ${{ steps.upload.outputs.artifact-url }}
        JFLAME_PULL_REQUEST: ${{ inputs.comment == 'true' && github.event.pull_request.number || '' }}
      run: '"$GITHUB_ACTION_PATH/scripts/pull-request.sh" github'
