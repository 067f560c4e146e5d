# The hooks judge the whole schema or all kernels, so none takes file names.
- id: protocheck-breaking
  name: protocheck breaking
  description: Stops a commit whose protobuf changes break stored data or clients.
  entry: protocheck breaking --staged
  language: python
  pass_filenames: false
  # pre-commit leaves deleted files out when it decides whether a hook applies.
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"

- id: protocheck-kernels
  name: protocheck kernels
  description: Judges all the KernelDef files that protocheck.yaml lists, together.
  entry: protocheck kernels
  language: python
  pass_filenames: false
  # Only the config knows which files hold kernels and ops.
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"

- id: protocheck-lint
  name: protocheck lint
  description: Checks that the staged protobuf schema is sound and safe to evolve.
  entry: protocheck lint --staged
  language: python
  pass_filenames: false
  files: (\.proto|(^|/)(protocheck\.ya?ml|buf\.yaml))$
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"
