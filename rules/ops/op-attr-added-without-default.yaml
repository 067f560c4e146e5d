summary: An attr that is added has a default, which old nodes pick up.
subject: op_attr_change
when: {old: {set: false}}
require: {new.default: {set: true}}
warn_when: {op.is_internal: true}
replaces: [op-signature-changed]
message: "attr {name} ({new.type}) was added without a default, and old nodes lack it"
help: "give {name} a default_value that keeps the old behaviour"
examples:
  - old: 'name: "Scale"'
    new: 'name: "Scale" attr { name: "exact" type: "bool" }'
    finds: ["error: attr exact (bool) was added without a default, and old nodes lack it"]
  - old: 'name: "Scale"'
    new: 'name: "Scale" attr { name: "exact" type: "bool" default_value { b: false } }'
    finds: []
