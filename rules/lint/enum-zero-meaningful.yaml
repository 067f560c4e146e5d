summary: An enum's zero value stands for no choice.
details: >
  A writer that forgets the field, or is older than it, is taken to have chosen the zero value.
  Names that say as much (unspecified, unknown, invalid, none, default, auto and the like) pass.
subject: enum_value_declaration
tags: [hazards]
severity: warning
when:
  value.number: 0
  is_alias: false
  any: [{enum.closed: false}, {is_first: true}]   # an unset closed enum reads as its first value
require:
  spellings:
    some:
      matches: >-
        (?x) UNSPEC | UNKNOWN | UNDEF | INVALID | UNINIT | DEFAULT
        | (^|_) ( UNSET | UNUSED | UNASSIGNED | UNDETERMINED | UNRECOGNI[SZ]ED | UNSUPPORTED
        | NONE | NOTHING | NULL | NIL | NO | NOT | NA | NOOP | NOP | EMPTY | MISSING
        | AUTO | AUTOMATIC | RESERVED | ILLEGAL | PLACEHOLDER ) (_|$)
replaces: [enum-zero-suffix]
message: "{name} is the zero of {enum.name}, so a field that was never set reads as {name}"
help: "before {enum.name} is released, put {enum_prefix}UNSPECIFIED = 0 first; after that, renumbering breaks data, so accept this"
examples:
  - schema: "enum Access { ADMIN = 0; GUEST = 1; }"
    finds: ["warning: ADMIN is the zero of Access, so a field that was never set reads as ADMIN"]
  - schema: "enum Access { ACCESS_UNSPECIFIED = 0; ADMIN = 1; }"
    finds: []
  - schema: "enum Codec { NO_CODEC = 0; GZIP = 1; }"
    finds: []
  - schema: "enum Access { option allow_alias = true; GUEST = 0; DEFAULT = 0; }"
    finds: []
