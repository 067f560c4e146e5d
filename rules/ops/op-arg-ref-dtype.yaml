summary: A ref input or output is marked with is_ref, not with a _REF dtype.
subject: op_arg
when: {dtype: {ends_with: _REF}}
message: "{side} {name} has the ref dtype {dtype}"
help: "drop _REF from the dtype, and set is_ref: true"
examples:
  - op: 'name: "Scale" input_arg { name: "x" type: DT_FLOAT_REF }'
    finds: ["error: input x has the ref dtype DT_FLOAT_REF"]
  - {op: 'name: "Scale" input_arg { name: "x" type: DT_FLOAT is_ref: true }', finds: []}
