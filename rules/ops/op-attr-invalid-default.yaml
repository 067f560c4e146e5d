summary: An attr's default is a value that the attr allows.
subject: op_attr
require: {default_mismatch: {set: false}}
message: "the default of {attr.name} is {attr.default} ({default_kind}), but the attr takes a valid {requirement}"
help: "change the default of {attr.name}, or widen the attr"
examples:
  - op: |
      name: "Scale"
      attr { name: "T" type: "type" default_value { type: DT_HALF } allowed_values { list { type: DT_FLOAT } } }
    finds: ["error: the default of T is DT_HALF (type), but the attr takes a valid type among DT_FLOAT"]
  - op: 'name: "Scale" attr { name: "by" type: "float" default_value { i: 2 } }'
    finds: ["error: the default of by is 2 (int), but the attr takes a valid float"]
  - {op: 'name: "Scale" attr { name: "by" type: "float" default_value { f: 2 } }', finds: []}
