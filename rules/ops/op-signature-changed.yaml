summary: An op's inputs and outputs keep their number, order and types.
details: >
  An added attr counts as its default. So a fixed dtype can become T, one input can become a list
  whose length is 1 by default, and a list that is empty by default can be added.
subject: op_signature_change
require: {types_changed: false}
warn_when: {op.is_internal: true}
message: "the {side}s changed from {old} to {new}"
help: "restore the {side}s, or make the change in a new op such as {op.name}V2"
examples:
  - old: 'name: "Scale" input_arg { name: "x" type: DT_FLOAT }'
    new: |
      name: "Scale" input_arg { name: "x" type_attr: "T" }
      attr { name: "T" type: "type" default_value { type: DT_DOUBLE } }
    finds: ["error: the inputs changed from (x: DT_FLOAT) to (x: DT_DOUBLE)"]
  - old: 'name: "Scale" input_arg { name: "x" type: DT_FLOAT }'
    new: |
      name: "Scale" input_arg { name: "x" type_attr: "T" }
      attr { name: "T" type: "type" default_value { type: DT_FLOAT } }
    finds: []
