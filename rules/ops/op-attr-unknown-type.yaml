summary: An attr's type is one that TensorFlow knows.
subject: op_attr
require:
  attr.type: {matches: '^(list\()?(string|int|float|bool|type|shape|tensor|func)(?(1)\))\Z'}
replaces: [op-attr-invalid-minimum, op-attr-invalid-allowed-values, op-attr-invalid-default]
message: 'attr {attr.name} has the unknown type "{attr.type}"'
help: "use string, int, float, bool, type, shape, tensor or func, or list(...) of one"
examples:
  - op: 'name: "Scale" attr { name: "by" type: "int32" default_value { i: 1 } }'
    finds: ['error: attr by has the unknown type "int32"']
  - {op: 'name: "Scale" attr { name: "by" type: "list(int)" }', finds: []}
