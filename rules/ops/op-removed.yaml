summary: An op stays registered.
details: >
  Here and in the other rules on changes, an internal op, whose name starts with an underscore, gets
  a warning: TensorFlow inserts those itself at run time, and makes no promise about them.
subject: op_change
require: {new_op: {set: true}}
warn_when: {op.is_internal: true}
message: "the op {op.name} was removed, so graphs that use it no longer load"
help: "keep {op.name}, and give it a deprecation so that new graphs stop using it"
examples:
  - old: 'op { name: "Scale" } op { name: "Shift" }'
    new: 'op { name: "Scale" }'
    finds: ["error: the op Shift was removed, so graphs that use it no longer load"]
  - old: 'name: "_FusedScale"'
    new: 'name: "Scale"'
    finds: ["warning: the op _FusedScale was removed, so graphs that use it no longer load"]
  - old: 'name: "Scale"'
    new: 'op { name: "Scale" deprecation { version: 30 } } op { name: "ScaleV2" }'
    finds: []
