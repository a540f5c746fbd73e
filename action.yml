name: poolgit
description: Refuse changes to what AI agents rely on unless they state their grounds.
branding:
  icon: shield
  color: blue

inputs:
  token:
    description: Reads reviews and writes the comment. Teams among the approvers need one that may read the organisation's members.
    default: ${{ github.token }}
  comment:
    description: Whether to keep the report as a comment on the pull request (true or false).
    default: "true"

outputs:
  findings:
    description: The number of findings that refuse the change.
    value: ${{ steps.gate.outputs.findings }}
  gated:
    description: Whether gated files change (true or false).
    value: ${{ steps.gate.outputs.gated }}

runs:
  using: composite
  steps:
    - name: Name the program after its source
      id: program
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        source=$(find go.mod go.sum cmd internal -type f -exec git hash-object --no-filters -- {} + | sort | git hash-object --stdin)
        key=poolgit-$RUNNER_OS-$RUNNER_ARCH-$source
        mkdir -p "$RUNNER_TOOL_CACHE"
        echo "key=$key" >> "$GITHUB_OUTPUT"
        echo "dir=$RUNNER_TOOL_CACHE/$key" >> "$GITHUB_OUTPUT"
        if [ ! -d "$RUNNER_TOOL_CACHE/$key" ]; then echo missing=true >> "$GITHUB_OUTPUT"; fi

    - name: Restore the program
      id: restore
      if: steps.program.outputs.missing
      continue-on-error: true
      uses: actions/cache/restore@v4
      with:
        key: ${{ steps.program.outputs.key }}
        path: ${{ steps.program.outputs.dir }}

    # Not actions/setup-go, which would change PATH and GOTOOLCHAIN for the caller's later steps.
    - name: Build the program
      id: build
      if: steps.program.outputs.missing && steps.restore.outputs.cache-hit != 'true'
      shell: bash
      env:
        PROGRAM_DIR: ${{ steps.program.outputs.dir }}
      run: |
        cd "$GITHUB_ACTION_PATH"
        for dir in "$RUNNER_TOOL_CACHE"/go/*/*/bin; do PATH=$PATH:$dir; done
        if ! command -v go > /dev/null; then
          echo '::error title=poolgit::This runner has no Go. Install Go 1.21 or later, or run actions/setup-go before this step.'
          exit 2
        fi
        # The caller's module cache is read as a proxy, and never written.
        modules=$(GOTOOLCHAIN=local go env GOMODCACHE | tr '\134' /)
        GOPROXY=file:///${modules#/}/cache/download,$(GOTOOLCHAIN=local go env GOPROXY)
        export GOPROXY GOMODCACHE=$RUNNER_TEMP/poolgit-modules GOTOOLCHAIN=auto GOFLAGS=-modcacherw GOWORK=off GOOS='' GOARCH='' CGO_ENABLED=0
        go build -trimpath -buildvcs=false -ldflags=-s -o "$RUNNER_TEMP/poolgit-build/" ./cmd/poolgit || exit 2
        mv "$RUNNER_TEMP/poolgit-build" "$PROGRAM_DIR"

    # Saved before the gate runs, since a job that fails saves nothing at its end.
    - name: Save the program
      if: steps.build.outcome == 'success'
      continue-on-error: true
      uses: actions/cache/save@v4
      with:
        key: ${{ steps.program.outputs.key }}
        path: ${{ steps.program.outputs.dir }}

    - name: Judge what will land
      id: gate
      shell: bash
      env:
        PROGRAM_DIR: ${{ steps.program.outputs.dir }}
        INPUT_TOKEN: ${{ inputs.token }}
        INPUT_COMMENT: ${{ inputs.comment }}
      run: '"$PROGRAM_DIR/poolgit" action'
