summary: An attr's default is neither changed nor removed.
details: >
  A SavedModel leaves out attrs that have their default, so a new default silently changes what
  it computes, and a removed one stops it from loading.
subject: op_attr_change
when:
  old.default: {set: true}
  new: {set: true}
require:
  new.default: {set: true}
  default_changed: false
warn_when: {op.is_internal: true}
message: "the default of {name} changed from {old.default} to {new.default}"
help: "restore the default {old.default}, and set the new value where nodes are made"
examples:
  - old: 'name: "Scale" attr { name: "n" type: "int" default_value { i: 1 } }'
    new: 'name: "Scale" attr { name: "n" type: "int" default_value { i: 2 } }'
    finds: ["error: the default of n changed from 1 to 2"]
  - old: 'name: "Scale" attr { name: "n" type: "int" default_value { i: 1 } }'
    new: 'name: "Scale" attr { name: "n" type: "int" }'
    finds: ["error: the default of n changed from 1 to none"]
  - old: 'name: "Scale" attr { name: "n" type: "int" }'
    new: 'name: "Scale" attr { name: "n" type: "int" default_value { i: 1 } }'
    finds: []
  - note: Tensors are compared by value.
    old: 'name: "Scale" attr { name: "t" type: "tensor" default_value { tensor { dtype: DT_INT8 int_val: 65 } } }'
    new: 'name: "Scale" attr { name: "t" type: "tensor" default_value { tensor { dtype: DT_INT8 tensor_content: "A" } } }'
    finds: []
