summary: A node that had a kernel on a device still has one.
details: >
  Judged between releases and registry folders. It is a warning because the graph still loads, and
  may fall back to another device; `protocheck validate` tells whether a given model is affected.
subject: op_kernel_loss
severity: warning
when: {op.is_internal: false}
message: "{op.name} lost its {device_type} kernel for {nodes}"
help: "cast to a type that still has a kernel, place the node on another device, or register one"
witness: node_without_kernel
examples:
  - old: 'name: "Scale" attr { name: "T" type: "type" }'
    new: 'name: "Scale" attr { name: "T" type: "type" }'
    old_kernels: 'op: "Scale" device_type: "CPU" constraint { name: "T" allowed_values { list { type: [DT_FLOAT, DT_HALF] } } }'
    new_kernels: 'op: "Scale" device_type: "CPU" constraint { name: "T" allowed_values { list { type: DT_FLOAT } } }'
    finds: ["warning: Scale lost its CPU kernel for T=DT_HALF"]
  - old: 'name: "Scale" attr { name: "T" type: "type" }'
    new: 'name: "Scale" attr { name: "T" type: "type" }'
    old_kernels: 'op: "Scale" device_type: "CPU" constraint { name: "T" allowed_values { list { type: [DT_FLOAT, DT_HALF] } } }'
    new_kernels: 'op: "Scale" device_type: "DEFAULT"'
    finds: []
