summary: A constraint's values are of its attr's kind.
details: >
  There are no conversions, so 1 does not stand for true. Dtypes fit `type` and `list(type)` attrs;
  strings, ints and bools fit scalar attrs only. Anything else fails the lookup.
subject: kernel_constraint
when:
  attr: {set: true}
  constraint.matched_kinds: {count: 1}
require:
  constraint.matched_kinds: {contains: $attr.element_kind}
  any: [{attr.is_list: false}, {attr.element_kind: type}]
replaces: [kernel-constraint-mixed-kinds]
message: "attr {attr.name} has type {attr.type}, but its constraint lists {constraint.matched_kinds} values"
help: "list values of the attr's own kind; of list attrs, only list(type) can be constrained"
witness: node_for_kernel
examples:
  - op: 'name: "Scale" attr { name: "exact" type: "bool" }'
    kernel: 'op: "Scale" device_type: "CPU" constraint { name: "exact" allowed_values { list { i: 1 } } }'
    finds: ["error: attr exact has type bool, but its constraint lists int values"]
  - op: 'name: "Scale" attr { name: "axes" type: "list(int)" }'
    kernel: 'op: "Scale" device_type: "CPU" constraint { name: "axes" allowed_values { list { i: 1 } } }'
    finds: ["error: attr axes has type list(int), but its constraint lists int values"]
  - op: 'name: "Scale" attr { name: "Ts" type: "list(type)" }'
    kernel: 'op: "Scale" device_type: "CPU" constraint { name: "Ts" allowed_values { list { type: DT_FLOAT } } }'
    finds: []
