summary: An attr goes on allowing every value that it allowed.
subject: op_attr_change
when:
  old: {set: true}
  new.allowed_values: {set: true}
require:
  old.allowed_values: {set: true}
  values_lost: {empty: true}
warn_when: {op.is_internal: true}
message: "attr {name} no longer allows {loss}"
help: "allow them again, or make the change in a new op such as {op.name}V2"
examples:
  - old: 'name: "Scale" attr { name: "T" type: "type" allowed_values { list { type: [DT_FLOAT, DT_HALF] } } }'
    new: 'name: "Scale" attr { name: "T" type: "type" allowed_values { list { type: DT_FLOAT } } }'
    finds: ["error: attr T no longer allows DT_HALF"]
  - old: 'name: "Scale" attr { name: "T" type: "type" }'
    new: 'name: "Scale" attr { name: "T" type: "type" allowed_values { list { type: DT_FLOAT } } }'
    finds: ["error: attr T no longer allows values other than DT_FLOAT"]
  - old: 'name: "Scale" attr { name: "T" type: "type" allowed_values { list { type: DT_FLOAT } } }'
    new: 'name: "Scale" attr { name: "T" type: "type" allowed_values { list { type: [DT_HALF, DT_FLOAT] } } }'
    finds: []
