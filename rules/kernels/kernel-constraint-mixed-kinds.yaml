summary: A constraint lists values of one kind.
details: >
  Two of dtype, string, int and bool fail the lookup with "more than one value type". Other kinds
  beside one of those are ignored, which is a warning.
subject: kernel_constraint
when: {constraint.matched_kinds: {empty: false}}
require: {constraint.kinds: {count: 1}}
warn_when: {constraint.matched_kinds: {count: 1}}
message: "the constraint on {constraint.name} mixes kinds of value ({constraint.kinds}): {constraint.values}"
help: "keep only the values of the kind that {constraint.name} has"
witness: node_for_kernel
examples:
  - op: 'name: "Scale" attr { name: "T" type: "type" }'
    kernel: 'op: "Scale" device_type: "CPU" constraint { name: "T" allowed_values { list { s: "half" type: DT_FLOAT } } }'
    finds: ['error: the constraint on T mixes kinds of value (string, type): "half", DT_FLOAT']
  - op: 'name: "Scale" attr { name: "T" type: "type" }'
    kernel: 'op: "Scale" device_type: "CPU" constraint { name: "T" allowed_values { list { f: 1 type: DT_FLOAT } } }'
    finds: ["warning: the constraint on T mixes kinds of value (float, type): 1, DT_FLOAT"]
  - op: 'name: "Scale" attr { name: "T" type: "type" }'
    kernel: 'op: "Scale" device_type: "CPU" constraint { name: "T" allowed_values { list { type: [DT_HALF, DT_FLOAT] } } }'
    finds: []
