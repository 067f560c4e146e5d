summary: A constraint lists dtypes, strings, ints or bools.
details: TensorFlow cannot match on floats, shapes, tensors or functions, and fails the lookup.
subject: kernel_constraint
when: {constraint.kinds: {empty: false}}
require: {constraint.matched_kinds: {empty: false}}
message: "the constraint on {constraint.name} lists {constraint.kinds} values, which TensorFlow cannot match on"
help: "remove the constraint, and test {constraint.name} in the kernel's constructor"
witness: node_for_kernel
examples:
  - op: 'name: "Scale" attr { name: "by" type: "float" }'
    kernel: 'op: "Scale" device_type: "CPU" constraint { name: "by" allowed_values { list { f: 0.5 } } }'
    finds: ["error: the constraint on by lists float values, which TensorFlow cannot match on"]
  - op: 'name: "Scale" attr { name: "by" type: "int" }'
    kernel: 'op: "Scale" device_type: "CPU" constraint { name: "by" allowed_values { list { i: 2 } } }'
    finds: []
