summary: An attr is a placeholder only in a function that declares it.
details: >
  A node alone may have been taken from such a function, so it gets a warning, unless its inputs
  cannot be counted without the value.
subject: node_attr
when: {placeholder: {set: true}}
require: {placeholder: {in: $function_attrs}}
warn_when:
  any: [{imported: false}, {reach: alone, sizes_inputs: false}]
message: "attr {name} of {op.name} is the placeholder {value}, which no enclosing function supplies"
help: "give {name} a value, or declare {placeholder} in the function's signature"
examples:
  - op: &op 'name: "Scale" attr { name: "by" type: "int" }'
    input: 'node { name: "n" op: "Scale" attr { key: "by" value { placeholder: "k" } } }'
    finds: ["error: attr by of Scale is the placeholder $k, which no enclosing function supplies"]
  - op: *op
    input: |
      library { function {
        signature { name: "f" attr { name: "k" type: "int" } }
        node_def { name: "n" op: "Scale" attr { key: "by" value { placeholder: "k" } } }
      } }
    finds: []
