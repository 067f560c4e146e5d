summary: No valid node matches two kernels of equal priority.
details: >
  Such a node fails with "Multiple OpKernel registrations match". Being more specific counts for
  nothing, and among DEFAULT kernels neither does priority. An empty list passes every constraint, so
  disjoint dtypes overlap where the op allows one. A tie below a higher priority fails or passes by
  order of registration, and is an error too.
subject: kernel_pair
when:
  any: [{other_priority: equal}, {kernel.device_type: DEFAULT}]
message: "a node can match both this kernel and {others}"
help: "{remedy}"
witness: node_for_both
examples:
  - op: 'name: "Scale" attr { name: "T" type: "type" }'
    registered: 'op: "Scale" device_type: "CPU"'
    kernel: 'op: "Scale" device_type: "CPU" constraint { name: "T" allowed_values { list { type: DT_FLOAT } } }'
    finds: ["error: a node can match both this kernel and Scale CPU (registered:1)"]
  - op: 'name: "Scale" attr { name: "T" type: "type" }'
    registered: 'op: "Scale" device_type: "CPU"'
    kernel: 'op: "Scale" device_type: "CPU" priority: 1'
    finds: []
  - op: 'name: "Scale" attr { name: "T" type: "type" }'
    registered: 'op: "Scale" device_type: "DEFAULT"'
    kernel: 'op: "Scale" device_type: "DEFAULT" priority: 1'
    finds: ["error: a node can match both this kernel and Scale DEFAULT (registered:1)"]
  - op: 'name: "Scale" attr { name: "Ts" type: "list(type)" }'
    registered: 'op: "Scale" device_type: "CPU" constraint { name: "Ts" allowed_values { list { type: DT_HALF } } }'
    kernel: 'op: "Scale" device_type: "CPU" constraint { name: "Ts" allowed_values { list { type: DT_FLOAT } } }'
    finds: ["error: a node can match both this kernel and Scale CPU Ts=DT_HALF (registered:1)"]
  - op: 'name: "Scale" attr { name: "Ts" type: "list(type)" has_minimum: true minimum: 1 }'
    registered: 'op: "Scale" device_type: "CPU" constraint { name: "Ts" allowed_values { list { type: DT_HALF } } }'
    kernel: 'op: "Scale" device_type: "CPU" constraint { name: "Ts" allowed_values { list { type: DT_FLOAT } } }'
    finds: []
