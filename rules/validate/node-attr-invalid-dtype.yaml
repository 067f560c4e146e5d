summary: A type attr holds a dtype that the release has.
subject: node_attr
when: {failed_check: dtype}
warn_when: {imported: false}
replaces: [node-no-kernel, node-ambiguous-kernel, node-broken-kernel]
message: "attr {name} of {op.name} is {value}, which no attr can hold in {registry}"
help: "use a dtype of that release other than DT_INVALID and the _REF ones, or a newer release"
examples:
  - tensorflow: "2.8"
    input: &node 'name: "n" op: "Placeholder" attr { key: "dtype" value { type: DT_INT4 } }'
    finds: ["error: attr dtype of Placeholder is DT_INT4, which no attr can hold in tensorflow@2.8"]
  - {tensorflow: "2.22", input: *node, finds: []}
