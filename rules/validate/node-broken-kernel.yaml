summary: A node's lookup meets no constraint that cannot be tested on it.
details: >
  Such a constraint fails the lookup even if another kernel matches. TensorFlow's own TopK and
  TileGrad have one.
subject: node_kernel
when:
  outcome: bad_constraint
  reach: {not_in: [compiled, uncalled]}
  is_compiled: false
warn_when: {reach: exported}
message: "the lookup of {op.name} on {device} fails: a kernel constrains {bad_constraint}"
help: "correct the kernel {kernels}, or use another op"
examples:
  - op: 'name: "Scale"'
    kernel: &kernel 'op: "Scale" device_type: "CPU" constraint { name: "T" allowed_values { list { type: DT_FLOAT } } }'
    input: 'name: "n" op: "Scale"'
    finds: ["error: the lookup of Scale on CPU fails: a kernel constrains T, which the node does not have"]
  - op: 'name: "Scale" attr { name: "T" type: "type" default_value { type: DT_FLOAT } }'
    kernel: *kernel
    input: 'name: "n" op: "Scale"'
    finds: []
