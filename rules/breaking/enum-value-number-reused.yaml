summary: The number of a retired enum value is never handed to a different value.
subject: enum_value_number
buf: [RESERVED_ENUM_NO_DELETE]
when:
  restored: false
  any: [{was: {not: in_use}}, {lapsed: true}]
require: {direction: forward, old: {set: false}}
breaks: [wire]
replaces: [enum-value-renamed, reserved-name-reused, reservation-dropped]
message: "{new.name} takes number {new.number}, which was {former}"
help: "give {new.name} {spare_number}, and keep {new.number} reserved"
witness: value
examples:
  - old: "enum Mode { SLOW = 0; reserved 1; }"
    new: "enum Mode { SLOW = 0; OFF = 1; }"
    finds: ["error: OFF takes number 1, which was reserved"]
  - old: ["enum Mode { SLOW = 0; FAST = 1; }", "enum Mode { SLOW = 0; }"]
    new: "enum Mode { SLOW = 0; OFF = 1; }"
    finds: ["error: OFF takes number 1, which was FAST"]
  - old: ["enum Mode { SLOW = 0; FAST = 1; }", "enum Mode { SLOW = 0; reserved 1; }"]
    new: "enum Mode { SLOW = 0; FAST = 1; }"
    finds: []
