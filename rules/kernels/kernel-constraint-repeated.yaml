summary: A kernel constrains each attr once.
details: >
  A node must pass both constraints, so a second one narrows the first and never adds to it. With no
  value in common the kernel is dead.
subject: kernel_constraint
severity: warning
when: {valid_values: {set: true}}
require: {earlier: {set: false}}
replaces: [kernel-forbidden-values]
message: "{constraint.name} is constrained twice, and a node must pass both, which leaves {common_values}"
help: "list all the values for {constraint.name} in one constraint"
examples:
  - op: 'name: "Scale" attr { name: "T" type: "type" }'
    kernel: |
      op: "Scale" device_type: "CPU"
      constraint { name: "T" allowed_values { list { type: DT_FLOAT } } }
      constraint { name: "T" allowed_values { list { type: DT_HALF } } }
    finds: ["warning: T is constrained twice, and a node must pass both, which leaves none"]
  - op: 'name: "Scale" attr { name: "T" type: "type" }'
    kernel: 'op: "Scale" device_type: "CPU" constraint { name: "T" allowed_values { list { type: [DT_FLOAT, DT_HALF] } } }'
    finds: []
