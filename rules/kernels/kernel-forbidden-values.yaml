summary: A constraint allows at least one value that the op allows.
details: Nothing breaks, but validation refuses every node that would select the kernel.
subject: kernel_constraint
severity: warning
when: {valid_values: {set: true}}
require: {valid_values: {empty: false}}
message: "this kernel is dead: it needs {constraint.name} to be {constraint.values}, which {op.name} forbids"
help: "remove the kernel, or widen the op, whose {constraint.name} takes {attr_accepts}"
examples:
  - op: 'name: "Scale" attr { name: "T" type: "type" allowed_values { list { type: DT_FLOAT } } }'
    kernel: 'op: "Scale" device_type: "CPU" constraint { name: "T" allowed_values { list { type: DT_INT32 } } }'
    finds: ["warning: this kernel is dead: it needs T to be DT_INT32, which Scale forbids"]
  - op: 'name: "Scale" attr { name: "bits" type: "int" has_minimum: true minimum: 2 }'
    kernel: 'op: "Scale" device_type: "CPU" constraint { name: "bits" allowed_values { list { i: 1 } } }'
    finds: ["warning: this kernel is dead: it needs bits to be 1, which Scale forbids"]
  - op: 'name: "Scale" attr { name: "T" type: "type" allowed_values { list { type: DT_FLOAT } } }'
    kernel: 'op: "Scale" device_type: "CPU" constraint { name: "T" allowed_values { list { type: [DT_INT32, DT_FLOAT] } } }'
    finds: []
