summary: An enum value is deleted only together with a reservation of its number and its name.
details: >
  With both reserved, JSON and text are only a warning: strict parsers still reject old documents
  that carry the name. `breaking --fix` adds both.
subject: enum_value_read
buf:
  - ENUM_VALUE_NO_DELETE
  - ENUM_VALUE_NO_DELETE_UNLESS_NAME_RESERVED
  - ENUM_VALUE_NO_DELETE_UNLESS_NUMBER_RESERVED
when: {new: {set: false}, direction: backward}
require: {channel: wire, any: [{number_reserved: true}, {is_printed: false}]}
warn_when: {channel: {in: [json, text]}, number_reserved: true, name_reserved: true}
breaks: [$channel]
message: "value {old.number} ({old.name}) is deleted{reservation}"
help: "{way_to_retire}"
witness: value
examples:
  - old: "enum Mode { SLOW = 0; FAST = 1; }"
    new: "enum Mode { SLOW = 0; }"
    finds: ["error: value 1 (FAST) is deleted, and neither its number nor its name is reserved"]
  - old: "enum Mode { SLOW = 0; FAST = 1; }"
    new: 'enum Mode { SLOW = 0; reserved 1; reserved "FAST"; }'
    protect: wire,json,text
    finds: ["warning: value 1 (FAST) is deleted"]
  - old: "enum Mode { SLOW = 0; FAST = 1; }"
    new: "enum Mode { SLOW = 0; reserved 1; }"
    protect: wire
    finds: []
