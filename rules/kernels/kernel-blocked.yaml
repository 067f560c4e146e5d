summary: Some node selects a kernel, despite the bad constraints of registered ones.
details: >
  One bad constraint fails the lookup for every kernel of that op, device type and label, whatever
  its priority. TensorFlow's own TopK and TileGrad kernels have one.
subject: kernel
severity: warning
when: {matches_valid_node: true}
require: {has_node_past_unusable_kernels: true}
replaces: [kernel-shadowed]
message: "this kernel is dead: the lookup fails first on a bad constraint of {unusable_kernels}"
help: "give it a label, which files it apart, or have the registered kernel corrected"
witness: node_for_kernel
examples:
  - op: 'name: "Scale" attr { name: "T" type: "type" }'
    registered: 'op: "Scale" device_type: "CPU" constraint { name: "dtype" allowed_values { list { type: DT_FLOAT } } }'
    kernel: 'op: "Scale" device_type: "CPU" priority: 1'
    finds:
      - "warning: this kernel is dead: the lookup fails first on a bad constraint of Scale CPU dtype=DT_FLOAT (registered:1)"
  - op: 'name: "Scale" attr { name: "T" type: "type" }'
    registered: 'op: "Scale" device_type: "CPU" constraint { name: "dtype" allowed_values { list { type: DT_FLOAT } } }'
    kernel: 'op: "Scale" device_type: "CPU" label: "mine"'
    finds: []
