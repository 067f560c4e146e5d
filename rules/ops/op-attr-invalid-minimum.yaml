summary: A minimum comes with has_minimum, and bounds an int or the length of a list.
subject: op_attr
require:
  any:
    - {attr.minimum: {set: false}, written_minimum: 0}
    - {attr.minimum: {set: true}, attr.type: int}
    - {attr.minimum: {min: 0}, attr.is_list: true}
replaces: [op-attr-invalid-default]
message: "TensorFlow refuses minimum {written_minimum} as it is written for the {attr.type} attr {attr.name}"
help: "set has_minimum: true, on an int or a list only, and for a list give 0 or more"
examples:
  - op: 'name: "Scale" attr { name: "n" type: "int" minimum: 1 }'
    finds: ["error: TensorFlow refuses minimum 1 as it is written for the int attr n"]
  - op: 'name: "Scale" attr { name: "by" type: "float" has_minimum: true }'
    finds: ["error: TensorFlow refuses minimum 0 as it is written for the float attr by"]
  - {op: 'name: "Scale" attr { name: "n" type: "int" has_minimum: true minimum: -1 }', finds: []}
