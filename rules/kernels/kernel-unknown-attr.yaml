summary: A kernel constrains only attrs that its op declares.
details: >
  Every node that passes the constraints before this one fails with "has constraint on attr ... not
  in NodeDef", even if another kernel for the same op, device type and label would match it.
subject: kernel_constraint
when: {op.known: true}
require: {constraint.name: {in: $op.attr_names}}
replaces: [kernel-constraint-empty, kernel-constraint-unsupported-kind, kernel-constraint-mixed-kinds]
message: "{op.name} has no attr {constraint.name}, but its {kernel.device_type} kernel constrains it"
help: "remove the constraint, or constrain one of: {op.attr_names}"
witness: node_for_kernel
examples:
  - op: 'name: "Scale" attr { name: "T" type: "type" }'
    kernel: 'op: "Scale" device_type: "CPU" constraint { name: "dtype" allowed_values { list { type: DT_FLOAT } } }'
    finds: ["error: Scale has no attr dtype, but its CPU kernel constrains it"]
  - op: 'name: "Scale" attr { name: "T" type: "type" }'
    kernel: 'op: "Scale" device_type: "CPU" constraint { name: "T" allowed_values { list { type: DT_FLOAT } } }'
    finds: []
