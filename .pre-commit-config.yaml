# protocheck guards its own example protos, with the protocheck of the active environment.
repos:
  - repo: local
    hooks:
      - id: protocheck-breaking
        name: protocheck breaking
        entry: protocheck breaking --staged
        args: [examples/shop]
        language: system
        pass_filenames: false
        always_run: true
