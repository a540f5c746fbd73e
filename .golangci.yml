version: "2"

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - durationcheck
    - errorlint
    - exptostd
    - forbidigo
    - gocheckcompilerdirectives
    - gocritic
    - intrange
    - lll
    - makezero
    - mirror
    - modernize
    - nilnesserr
    - nolintlint
    - reassign
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^exec\.Command(Context)?$
          pkg: ^os/exec$
          msg: processes start in internal/git
    gocritic:
      disabled-checks: [ifElseChain]
      # Together these allow only `x := ...` before the semicolon of an if or a switch.
      enabled-checks: [initClause, ruleguard]
      settings:
        ruleguard:
          rules: ${base-path}/tools/lint/rules.go
          failOn: all
    lll:
      line-length: 120
      tab-width: 4
    modernize:
      disable: [stringsbuilder] # short messages read better with +=
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: blank-imports
        - name: context-as-argument
        - name: dot-imports
        - name: error-return
        - name: error-strings
        - name: errorf
        - name: increment-decrement
        - name: package-comments
        - name: range
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: var-naming
  exclusions:
    rules:
      - linters: [forbidigo]
        path: ^(internal/git|tools)/|_test\.go$
      # A struct tag cannot be broken across lines.
      - linters: [lll]
        source: jsonschema:"
      # A deferred Close is for what was only read. What was written is closed with its error checked.
      - linters: [errcheck]
        source: ^\s*defer .*\.Close\(\)

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
