summary: No input becomes a ref, and no output stops being one.
details: The opposite changes are safe, since a ref serves wherever a plain tensor does.
subject: op_signature_change
when:
  any:
    - {side: input, became_refs: {empty: false}}
    - {side: output, stopped_being_refs: {empty: false}}
warn_when: {op.is_internal: true}
message: "the {side}s changed from {old} to {new}, and old graphs may connect a plain tensor where a ref is needed"
help: "restore is_ref, or make the change in a new op such as {op.name}V2"
examples:
  - old: 'name: "Scale" input_arg { name: "x" type: DT_FLOAT }'
    new: 'name: "Scale" input_arg { name: "x" type: DT_FLOAT is_ref: true }'
    finds:
      - "error: the inputs changed from (x: DT_FLOAT) to (x: Ref(DT_FLOAT)), and old graphs may connect a plain tensor where a ref is needed"
  - old: 'name: "Scale" output_arg { name: "y" type: DT_FLOAT }'
    new: 'name: "Scale" output_arg { name: "y" type: DT_FLOAT is_ref: true }'
    finds: []
