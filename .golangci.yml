version: "2"

linters:
  enable:
    - depguard
    - errorlint
    - misspell
    - unconvert
    - wastedassign
  exclusions:
    generated: strict
    presets: [std-error-handling]
  settings:
    misspell:
      # The project's prose is British, and PyTorch's names are American.
      mode: restricted
    staticcheck:
      # Error messages repeat Python's and PyTorch's, capitals and full stops included.
      checks: [all, -ST1000, -ST1003, -ST1005, -ST1016, -ST1020, -ST1021, -ST1022, -QF1008]
    # Imports point down the table in docs/architecture.md. Each rule lists what a layer may import.
    depguard:
      rules:
        foundation:
          list-mode: lax
          files: ["**/internal/diag/**", "**/internal/parallel/**", "**/internal/pickle/**", "**/internal/system/**", "**/internal/store/**"]
          deny: &project
            - pkg: github.com/magneto/magneto
              desc: imports point down the table in docs/architecture.md
          allow:
            - &diag github.com/magneto/magneto/internal/diag
            - &parallel github.com/magneto/magneto/internal/parallel
            - &system github.com/magneto/magneto/internal/system
            - github.com/magneto/magneto/internal/store
            - &pickle github.com/magneto/magneto/internal/pickle
        imaging:
          list-mode: lax
          files: ["**/internal/imaging/**", "**/picture/**", "!$test"]
          deny: *project
          allow: [github.com/magneto/magneto/internal/imaging]
        report:
          list-mode: lax
          files: ["**/internal/report/**"]
          deny: *project
          allow: [github.com/magneto/magneto/internal/report]
        dense:
          list-mode: lax
          files: ["**/internal/dense/**"]
          deny: *project
          allow: [*diag, *system, *parallel, &dense github.com/magneto/magneto/internal/dense]
        distributed:
          list-mode: lax
          files: ["**/internal/mpi/**", "**/internal/distributed/**"]
          deny: *project
          allow:
            - *system
            - *dense
            - &mpi github.com/magneto/magneto/internal/mpi
            - &distributed github.com/magneto/magneto/internal/distributed
        graph:
          list-mode: lax
          files: ["**/internal/graph/**"]
          deny: *project
          allow: [*diag, *parallel, *dense, &graph github.com/magneto/magneto/internal/graph]
        kernel:
          list-mode: lax
          files: ["**/internal/kernel/**"]
          deny: *project
          allow: [*diag, *system, *parallel, *dense, &kernel github.com/magneto/magneto/internal/kernel]
        ops:
          list-mode: lax
          files: ["**/internal/ops/**", "**/internal/opgen/**", "!$test"]
          deny: *project
          allow:
            - *diag
            - *parallel
            - *dense
            - *graph
            - *kernel
            - *mpi
            - *distributed
            - &ops github.com/magneto/magneto/internal/ops
            - github.com/magneto/magneto/internal/opgen
        backend:
          list-mode: lax
          files: ["**/internal/backend/**", "!$test"]
          deny: *project
          allow: [*diag, *system, *parallel, *dense, *graph, *kernel, &backend github.com/magneto/magneto/internal/backend]
        autograd:
          list-mode: lax
          files: ["**/internal/autograd/**", "!$test"]
          deny: *project
          allow:
            [*diag, *dense, *graph, *ops, *backend, &autograd github.com/magneto/magneto/internal/autograd]
        dispatch:
          list-mode: lax
          files: ["**/internal/dispatch/**"]
          deny: *project
          allow:
            - *diag
            - *parallel
            - *dense
            - *graph
            - *ops
            - *backend
            - *autograd
            - github.com/magneto/magneto/internal/dispatch
        tensor:
          list-mode: lax
          files: ["**/tensor/*.go", "**/internal/bridge/**", "**/internal/deferred/**", "**/internal/show/**"]
          deny:
            - pkg: github.com/magneto/magneto/internal/python
              desc: a program that imports only tensor does not link the interpreter
        checkpoint:
          list-mode: lax
          files: ["**/internal/checkpoint/**"]
          deny: *project
          allow: [*diag, *system, *parallel, *dense, *pickle, github.com/magneto/magneto/internal/checkpoint]
        download:
          list-mode: lax
          files: ["${base-path}/hub/*.go", "**/internal/download/**"]
          deny: *project
          allow: [*system, github.com/magneto/magneto/hub, github.com/magneto/magneto/internal/download]
        tokenize:
          list-mode: lax
          files: ["**/tokenizer/*.go", "**/internal/tokenize/**"]
          deny: *project
          allow: [github.com/magneto/magneto/tokenizer, github.com/magneto/magneto/internal/tokenize]
        python:
          list-mode: lax
          files: ["**/internal/python/**"]
          deny: *project
          allow: [*pickle, *system, github.com/magneto/magneto/internal/python]
        check:
          list-mode: lax
          files: ["**/internal/check/**", "!$test"]
          deny: *project
          allow: [github.com/magneto/magneto/internal/python]
        numpy:
          list-mode: lax
          files: ["**/internal/numpy/**", "!$test"]
          deny: *project
          allow:
            - *diag
            - *system
            - *dense
            - *graph
            - *ops
            - *autograd
            - github.com/magneto/magneto/internal/dispatch
            - github.com/magneto/magneto/internal/python
            - github.com/magneto/magneto/internal/pytensor
            - github.com/magneto/magneto/internal/numpy
        guest:
          list-mode: lax
          files: ["**/internal/guest/**"]
          deny:
            - pkg: github.com/magneto/magneto/tensor
              desc: the public packages are above guest
        capture:
          list-mode: lax
          files: ["**/internal/journal/**", "**/internal/capture/**", "**/internal/pytensor/**", "!$test"]
          deny:
            - pkg: github.com/magneto/magneto/internal/torch
              desc: torch is above capture

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  allow-parallel-runners: true
