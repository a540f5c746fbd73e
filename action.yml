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
    # The program is built on every run, from nothing that a pull request can write: any of its jobs can
    # write GitHub's cache, and with that the Go build cache which the caller's steps may have restored.
    # actions/setup-go is not used, since it would change PATH and GOTOOLCHAIN for the caller's later steps.
    - name: Build the program
      id: build
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        # A runner keeps several versions of Go. The one that the source asks for need not be downloaded.
        wanted=$(sed -n 's/^go \([0-9]*\.[0-9]*\).*/\1/p' go.mod)
        for dir in "$RUNNER_TOOL_CACHE/go/$wanted".*/*/bin; do PATH=$dir:$PATH; done
        for dir in "$RUNNER_TOOL_CACHE"/go/*/*/bin; do PATH=$PATH:$dir; done
        if ! command -v go > /dev/null; then
          echo '::error title=poolgit::This runner has no Go. Install Go 1.21 or later, or run actions/setup-go before this step.'
          exit 2
        fi
        work=$(mktemp -d "$RUNNER_TEMP/poolgit-XXXXXX")
        # The caller's module cache is read as a proxy, so all that comes from it is checked against go.sum.
        modules=$(GOTOOLCHAIN=local go env GOMODCACHE | tr '\134' /)
        GOPROXY=file:///${modules#/}/cache/download,$(GOTOOLCHAIN=local go env GOPROXY)
        export GOPROXY GOMODCACHE=$work/modules GOCACHE=$work/objects GOCACHEPROG='' GOTOOLCHAIN=auto
        export GOFLAGS=-modcacherw GOWORK=off GOOS='' GOARCH='' CGO_ENABLED=0
        # Compiling takes far longer than judging, so the compiler does as little as it can.
        GOGC=off GOMEMLIMIT=500MiB go build -trimpath -buildvcs=false -tags nethttpomithttp2,purego \
          -gcflags='all=-N -l -dwarf=false' -ldflags='-s -w' -o "$work/" ./cmd/action || exit 2
        echo "program=$work/action" >> "$GITHUB_OUTPUT"

    - name: Judge what will land
      id: gate
      shell: bash
      env:
        PROGRAM: ${{ steps.build.outputs.program }}
        INPUT_TOKEN: ${{ inputs.token }}
        INPUT_COMMENT: ${{ inputs.comment }}
      run: '"$PROGRAM"'
