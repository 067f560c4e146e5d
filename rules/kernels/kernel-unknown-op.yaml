summary: A kernel implements an op that is registered.
details: >
  TensorFlow stores such a kernel and at most logs it. Every node of that op then fails with
  "Op type not registered".
subject: kernel
require: {op.known: true}
message: 'there is no op "{op.name}" in {registry} or among the custom ops'
help: "pass its OpDef with --ops, or correct the name (nearest: {similar_ops})"
examples:
  - op: 'name: "Scale"'
    kernel: 'op: "Scael" device_type: "CPU"'
    finds: ['error: there is no op "Scael" in the empty registry or among the custom ops']
  - op: 'name: "Scale"'
    kernel: 'op: "Scale" device_type: "CPU"'
    finds: []
