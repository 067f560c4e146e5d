summary: A node has only attrs that its op has in the target release.
details: >
  If another release, or the model's own list of ops, has the attr and the value is not its
  default, the node asks for something that the target cannot do: an error. Otherwise it is a
  warning. Recent releases ignore such an attr; older ones stop with "NodeDef mentions attr not in
  Op" unless the importer strips it. `debug_name`, which every variable has from 2.15 on, is only a
  label, and so only a warning.
subject: node_attr
require: {attr: {set: true}}
warn_when:
  any: [{equals_default_elsewhere: {not: false}}, {imported: false}, {name: debug_name}]
message: "{op.name} has no attr {name} in {registry}, and the node sets it to {common_value}"
help: "{attr_hint}"
examples:
  - tensorflow: "2.8"
    input: &wide |
      name: "n" op: "TopKV2" input: ["x", "k"] attr { key: "T" value { type: DT_FLOAT } }
      attr { key: "index_type" value { type: DT_INT64 } }
    finds: ["error: TopKV2 has no attr index_type in tensorflow@2.8, and the node sets it to DT_INT64"]
  - tensorflow: "2.8"
    input: |
      name: "n" op: "TopKV2" input: ["x", "k"] attr { key: "T" value { type: DT_FLOAT } }
      attr { key: "index_type" value { type: DT_INT32 } }
    finds: ["warning: TopKV2 has no attr index_type in tensorflow@2.8, and the node sets it to DT_INT32"]
  - tensorflow: "2.8"
    input: |
      name: "n" op: "VarHandleOp" attr { key: "dtype" value { type: DT_FLOAT } }
      attr { key: "shape" value { shape {} } } attr { key: "debug_name" value { s: "bias" } }
    finds: ['warning: VarHandleOp has no attr debug_name in tensorflow@2.8, and the node sets it to a text of its own']
  - {tensorflow: "2.22", input: *wide, finds: []}
