summary: An op keeps its attrs, even those with a default.
subject: op_attr_change
when: {old: {set: true}}
require: {new: {set: true}}
warn_when: {op.is_internal: true}
replaces: [op-signature-changed, op-attr-added-without-default]
message: "attr {name} ({old.type}) was removed"
help: "keep {name}, or make the change in a new op such as {op.name}V2"
examples:
  - old: 'name: "Scale" attr { name: "by" type: "float" }'
    new: 'name: "Scale" attr { name: "factor" type: "float" }'
    finds: ["error: attr by (float) was removed"]
  - old: 'name: "Scale" attr { name: "a" type: "int" } attr { name: "b" type: "int" }'
    new: 'name: "Scale" attr { name: "b" type: "int" } attr { name: "a" type: "int" }'
    finds: []
