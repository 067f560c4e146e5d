summary: A constraint lists at least one value.
details: >
  An empty list means neither "anything" nor "nothing": the lookup fails with "has constraint on
  attr ... with unsupported type". So does a value that is not inside `list`.
subject: kernel_constraint
require: {constraint.kinds: {empty: false}}
message: "the constraint on {constraint.name} has no value in allowed_values.list, which fails the lookup"
help: "put the values in allowed_values {{ list {{ ... }} }}, or remove the constraint to allow all"
witness: node_for_kernel
examples:
  - op: 'name: "Scale" attr { name: "T" type: "type" }'
    kernel: 'op: "Scale" device_type: "CPU" constraint { name: "T" allowed_values { list {} } }'
    finds: ["error: the constraint on T has no value in allowed_values.list, which fails the lookup"]
  - op: 'name: "Scale" attr { name: "T" type: "type" }'
    kernel: 'op: "Scale" device_type: "CPU" constraint { name: "T" allowed_values { type: DT_FLOAT } }'
    finds: ["error: the constraint on T has no value in allowed_values.list, which fails the lookup"]
  - op: 'name: "Scale" attr { name: "T" type: "type" }'
    kernel: 'op: "Scale" device_type: "CPU"'
    finds: []
