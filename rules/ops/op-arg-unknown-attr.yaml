summary: An input or output refers only to attrs that the op declares.
subject: op_arg_reference
require: {attr: {set: true}}
message: "{side} {name} has {field} {attr_name}, but {op.name} has no such attr"
help: "declare {attr_name}, or refer to one of: {op.attr_names}"
examples:
  - op: 'name: "Scale" input_arg { name: "x" type_attr: "T" }'
    finds: ["error: input x has type_attr T, but Scale has no such attr"]
  - op: 'name: "Scale" input_arg { name: "x" type_attr: "T" } attr { name: "T" type: "type" }'
    finds: []
