summary: An attr's minimum is neither raised nor introduced.
details: TensorFlow counts any new minimum as a break, even one of 0 on a list.
subject: op_attr_change
when:
  old: {set: true}
  new.minimum: {set: true}
require: {new.minimum: {max: $old.minimum}}
warn_when: {op.is_internal: true}
message: "the minimum of {name} rose from {old.minimum} to {new.minimum}"
help: "restore the minimum, and test for {new.minimum} in the kernel"
examples:
  - old: 'name: "Scale" attr { name: "n" type: "int" }'
    new: 'name: "Scale" attr { name: "n" type: "int" has_minimum: true }'
    finds: ["error: the minimum of n rose from none to 0"]
  - old: 'name: "Scale" attr { name: "n" type: "int" has_minimum: true minimum: 2 }'
    new: 'name: "Scale" attr { name: "n" type: "int" has_minimum: true minimum: 1 }'
    finds: []
