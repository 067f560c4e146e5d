summary: An op's outputs keep their names.
details: Nodes in functions refer to outputs by name. Inputs go by position, and may be renamed.
subject: op_signature_change
when: {side: output}
require: {renamed: {empty: true}}
warn_when: {op.is_internal: true}
message: "an output was renamed: {renamed}"
help: "restore the outputs {old}"
examples:
  - old: 'name: "Scale" output_arg { name: "y" type: DT_FLOAT }'
    new: 'name: "Scale" output_arg { name: "scaled" type: DT_FLOAT }'
    finds: ["error: an output was renamed: y to scaled"]
  - old: 'name: "Scale" input_arg { name: "x" type: DT_FLOAT }'
    new: 'name: "Scale" input_arg { name: "values" type: DT_FLOAT }'
    finds: []
