summary: A constraint allows at least one value that the op allows.
details: Nothing breaks, but validation refuses every node that would select the kernel for these values.
subject: kernel_constraint
severity: warning
when: {valid_values: {set: true}}
require: {valid_values: {empty: false}}
message: "{op.name} forbids every value that this kernel takes for {constraint.name}: {constraint.values}"
help: "remove the kernel, or widen the op, whose {constraint.name} takes {attr_accepts}"
examples:
  - op: 'name: "Scale" attr { name: "T" type: "type" allowed_values { list { type: DT_FLOAT } } }'
    kernel: 'op: "Scale" device_type: "CPU" constraint { name: "T" allowed_values { list { type: DT_INT32 } } }'
    finds: ["warning: Scale forbids every value that this kernel takes for T: DT_INT32"]
  - op: 'name: "Scale" attr { name: "bits" type: "int" has_minimum: true minimum: 2 }'
    kernel: 'op: "Scale" device_type: "CPU" constraint { name: "bits" allowed_values { list { i: 1 } } }'
    finds: ["warning: Scale forbids every value that this kernel takes for bits: 1"]
  - op: 'name: "Scale" attr { name: "T" type: "type" allowed_values { list { type: DT_FLOAT } } }'
    kernel: 'op: "Scale" device_type: "CPU" constraint { name: "T" allowed_values { list { type: [DT_INT32, DT_FLOAT] } } }'
    finds: []
