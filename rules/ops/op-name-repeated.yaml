summary: An op's attrs, inputs and outputs all have different names.
subject: op
require: {repeated_names: {empty: true}}
message: "more than one attr, input or output of {op.name} is named {repeated_names}"
help: "rename all but one"
examples:
  - op: 'name: "Scale" input_arg { name: "x" type: DT_FLOAT } output_arg { name: "x" type: DT_FLOAT }'
    finds: ["error: more than one attr, input or output of Scale is named x"]
  - op: 'name: "Scale" input_arg { name: "x" type: DT_FLOAT } output_arg { name: "y" type: DT_FLOAT }'
    finds: []
