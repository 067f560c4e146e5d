summary: An attr's value is among those that the op allows.
details: JSON and YAML spell a string attr in base64, so a plain word there is read as other bytes.
subject: node_attr
when: {failed_check: allowed_values}
warn_when: {imported: false}
replaces: [node-no-kernel, node-ambiguous-kernel, node-broken-kernel]
message: "attr {name} of {op.name} is {value}, but the op allows only {attr.allowed_values}"
help: "give {name} one of the allowed values"
examples:
  - op: &op 'name: "Pad" attr { name: "mode" type: "string" allowed_values { list { s: ["SAME", "VALID"] } } }'
    input: 'name: "n" op: "Pad" attr { key: "mode" value { s: "same" } }'
    finds: ['error: attr mode of Pad is "same", but the op allows only "SAME", "VALID"']
  - {op: *op, input: 'name: "n" op: "Pad" attr { key: "mode" value { s: "SAME" } }', finds: []}
