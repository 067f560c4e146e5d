summary: An input or output gets its type in exactly one way.
subject: op_arg
require:
  type_fields: {count: 1}
  not: {number_attr: {set: true}, type_fields: {contains: type_list_attr}}
message: "{side} {name} must have one source for its type, and has: {type_fields}"
help: "set one of type, type_attr and type_list_attr; number_attr goes with the first two only"
examples:
  - op: 'name: "Scale" input_arg { name: "x" }'
    finds: ["error: input x must have one source for its type, and has: none"]
  - {op: 'name: "Scale" input_arg { name: "x" type: DT_FLOAT }', finds: []}
