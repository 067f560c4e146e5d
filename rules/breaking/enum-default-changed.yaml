summary: An enum keeps its first value, which is what an unset field reads as.
subject: enum_default
buf: [FIELD_SAME_DEFAULT]
when: {relied_on: true, channel: {not: source}}
breaks: [$channel]
replaces: [enum-value-deleted]
message: "an unset field read as {old.name}, and now reads as {new.name}"
help: "keep {old.name} first"
witness: unset
examples:
  - old: 'syntax = "proto2"; message Job { optional Mode mode = 1; } enum Mode { SLOW = 1; FAST = 2; }'
    new: 'syntax = "proto2"; message Job { optional Mode mode = 1; } enum Mode { FAST = 2; SLOW = 1; }'
    finds: ["error: an unset field read as SLOW, and now reads as FAST"]
  - note: no field can be unset
    old: 'syntax = "proto2"; message Job { repeated Mode modes = 1; } enum Mode { SLOW = 1; FAST = 2; }'
    new: 'syntax = "proto2"; message Job { repeated Mode modes = 1; } enum Mode { FAST = 2; SLOW = 1; }'
    finds: []
