version: "2"
run:
  build-tags: [long, figures, prove]
linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - gocritic
    - gocyclo
    - intrange
    - misspell
    - modernize
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    errcheck:
      exclude-functions:
        # Reports go through a bufio.Writer, whose Flush returns the first error.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        # Deferred clean-up of what was only read, locked or temporary.
        - (*os.File).Close
        - os.RemoveAll
        - (*github.com/gofrs/flock.Flock).Close
        - (*github.com/yutdiff/yutdiff/cmd/compare/internal/program/build.Artifact).Close
    gocyclo:
      min-complexity: 20
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/yutdiff/yutdiff]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
