summary: What is reserved stays reserved.
details: Stored data may still hold the retired field or value, and the next edit could claim it.
subject: reservation
buf: [RESERVED_MESSAGE_NO_DELETE, RESERVED_ENUM_NO_DELETE]
when:
  name_taken: false
  any: [{channel: wire, numbers: {empty: false}}, {channel: {not: wire}, names: {empty: false}}]
breaks: [$channel]
message: "no longer reserved: {dropped}"
help: "reserve {dropped} again; `protocheck breaking --fix` does it"
examples:
  - old: 'message Job { reserved 2 to 6; reserved "pager"; }'
    new: "message Job { reserved 2, 4; }"
    finds: ['error: no longer reserved: 3, 5 to 6, "pager"']
  - old: "enum Mode { SLOW = 0; reserved 1 to max; }"
    new: "enum Mode { SLOW = 0; reserved 1; }"
    finds: ["error: no longer reserved: 2 to max"]
  - old: "message Job { reserved 2, 3, 4; }"
    new: "message Job { reserved 2 to 9; }"
    finds: []
