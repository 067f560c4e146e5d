summary: allowed_values is a list of dtypes on a type attr, or of strings on a string attr.
details: >
  TensorFlow refuses to register a list of the wrong kind. An empty one, or a list of ints or any
  other kind, does register, and then no node is valid.
subject: op_attr
when: {attr.allowed_values: {set: true}}
require:
  attr.element_kind: {in: [type, string]}
  allowed_values_mismatch: {set: false}
  any: [{attr.allowed_values: {empty: false}}, {attr.is_list: true}]
replaces: [op-attr-invalid-default]
message: "the {attr.type} attr {attr.name} cannot have allowed_values {allowed_values_text}"
help: "list dtypes (no _REF ones) for a type attr or strings for a string attr; else remove it"
examples:
  - op: 'name: "Scale" attr { name: "T" type: "type" allowed_values { list { s: "float" } } }'
    finds: ['error: the type attr T cannot have allowed_values ["float"]']
  - op: 'name: "Scale" attr { name: "bits" type: "int" allowed_values { list { i: 8 } } }'
    finds: ["error: the int attr bits cannot have allowed_values [8]"]
  - op: 'name: "Scale" attr { name: "T" type: "type" allowed_values { list { type: DT_FLOAT } } }'
    finds: []
