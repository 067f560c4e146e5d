summary: A node that TensorFlow will place has a kernel for its device, label and attrs.
details: >
  It would fail with "No OpKernel was registered". It is a warning where soft placement can move the
  node to another device of the machine, and in a function that a SavedModel exports beside its
  signatures. No kernel is looked for under XLA, or in a function that nothing calls.
subject: node_kernel
when:
  outcome: no_kernel
  reach: {not_in: [compiled, uncalled]}
  is_compiled: false
  # In a graph, TensorFlow rewrites this op before it places anything.
  any: [{reach: alone}, {op.name: {not: AccumulateNV2}}]
warn_when:
  any: [{fallback_device: {set: true}}, {reach: exported}]
message: "{op.name} has no {device} kernel{mismatch}"
help: "{kernel_hint}"
examples:
  - op: &op 'name: "Scale" attr { name: "T" type: "type" }'
    kernel: &kernel 'op: "Scale" device_type: "CPU" constraint { name: "T" allowed_values { list { type: DT_FLOAT } } }'
    input: 'name: "n" op: "Scale" attr { key: "T" value { type: DT_HALF } }'
    finds: ["error: Scale has no CPU kernel for T=DT_HALF, only for T in [DT_FLOAT]"]
  - op: *op
    kernel: *kernel
    input: &node 'name: "n" op: "Scale" attr { key: "T" value { type: DT_FLOAT } }'
    finds: []
  - {op: *op, kernel: *kernel, device: GPU, input: *node, finds: ["error: Scale has no GPU kernel"]}
  - op: *op
    kernel: *kernel
    device: GPU
    input: 'node { name: "n" op: "Scale" attr { key: "T" value { type: DT_FLOAT } } }'
    finds: ["warning: Scale has no GPU kernel"]
  - op: *op
    kernel: 'op: "Scale" device_type: "CPU" label: "fast"'
    input: *node
    finds: ['error: Scale has no CPU kernel with no _kernel label, only with _kernel="fast"']
  - {op: *op, kernel: 'op: "Scale" device_type: "DEFAULT"', input: *node, finds: []}
