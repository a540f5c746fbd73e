name: poolgit follow
description: Open a pull request with the changes and retractions of the pools that this one follows.

inputs:
  token:
    description: Opens the pull request.
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    - name: Build the program
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH/.."
        for dir in "$RUNNER_TOOL_CACHE"/go/*/*/bin; do PATH=$PATH:$dir; done
        GOTOOLCHAIN=auto GOWORK=off CGO_ENABLED=0 go build -trimpath -buildvcs=false \
          -o "$RUNNER_TEMP/poolgit-follow/" ./cmd/poolgit

    - name: Propose the updates
      shell: bash
      env:
        GH_TOKEN: ${{ inputs.token }}
      run: PATH=$RUNNER_TEMP/poolgit-follow:$PATH sh "$GITHUB_ACTION_PATH/propose.sh"
