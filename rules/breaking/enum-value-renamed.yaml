summary: An enum value keeps its name.
details: >
  JSON and text carry the name. Of several aliases the first is the one that is written, so a new
  alias has to come after the old name. Dropping an alias whose name is reserved is a warning.
subject: enum_value_read
buf: [ENUM_VALUE_SAME_NAME]
when:
  name_changed: true
  channel: {not: wire}
  name_known: false
  any: [{direction: backward}, {is_printed: true}]
warn_when: {direction: backward, channel: {not: source}, is_printed: false, name_reserved: true}
breaks: [$channel]
message: "value {new.number} {renaming}"
help: "keep {old.name}; with `option allow_alias = true`, a new name can follow it"
witness: value
examples:
  - old: "enum Mode { SLOW = 0; FAST = 1; }"
    new: "enum Mode { SLOW = 0; QUICK = 1; }"
    finds: ["error: value 1 is renamed from FAST to QUICK"]
  - old: "enum Mode { option allow_alias = true; SLOW = 0; FAST = 1; QUICK = 1; }"
    new: "enum Mode { SLOW = 0; FAST = 1; }"
    finds: ["error: value 1 loses the name QUICK, and keeps FAST"]
  - note: new writers print the alias, which old readers lack
    old: "enum Mode { SLOW = 0; FAST = 1; }"
    new: "enum Mode { option allow_alias = true; SLOW = 0; QUICK = 1; FAST = 1; }"
    finds: ["error: value 1 is renamed from FAST to QUICK"]
  - old: "enum Mode { SLOW = 0; FAST = 1; }"
    new: "enum Mode { option allow_alias = true; SLOW = 0; FAST = 1; QUICK = 1; }"
    finds: []
