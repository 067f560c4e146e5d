summary: An attr keeps its type.
details: There are no conversions, not even from int to float or from a scalar to a list.
subject: op_attr_change
when: {old: {set: true}, new: {set: true}}
require: {new.type: $old.type}
warn_when: {op.is_internal: true}
replaces:
  [op-signature-changed, op-attr-narrowed, op-attr-minimum-raised, op-attr-default-changed]
message: "attr {name} changed from {old.type} to {new.type}"
help: "keep {name} as {old.type}, and add a {new.type} attr with a default"
examples:
  - old: 'name: "Scale" attr { name: "by" type: "int" default_value { i: 1 } }'
    new: 'name: "Scale" attr { name: "by" type: "float" default_value { f: 1 } }'
    finds: ["error: attr by changed from int to float"]
  - old: 'name: "Scale" attr { name: "by" type: "int" }'
    new: 'name: "Scale" attr { name: "by" type: "int" description: "The factor." }'
    finds: []
