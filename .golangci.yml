version: "2"

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - asasalint
    - bidichk
    - bodyclose
    - copyloopvar
    - durationcheck
    - errname
    - errorlint
    - exptostd
    - gocheckcompilerdirectives
    - gochecknoinits # start-up time is most of a small check
    - gocritic
    - intrange
    - lll
    - makezero
    - mirror
    - misspell
    - modernize
    - nilerr
    - nilnesserr
    - nolintlint
    - reassign
    - revive
    - rowserrcheck
    - sqlclosecheck
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - whitespace
  settings:
    errcheck:
      exclude-functions:
        # These write to a terminal, or to a buffer whose Flush reports the error.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        # Closing what was only read loses nothing. Files are written through
        # internal/atomicfile, which checks.
        - (*os.File).Close
        - (io.Closer).Close
        - (io.ReadCloser).Close
        - (*archive/zip.ReadCloser).Close
        - (*database/sql.Rows).Close
    govet:
      enable: [deepequalerrors, nilness, reflectvaluecompare, sortslice, unusedwrite]
    lll:
      line-length: 120
      tab-width: 4
    nolintlint:
      require-explanation: true
      require-specific: true

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [tass/]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
