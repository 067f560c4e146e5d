summary: A reserved name is never handed to a different field or value.
details: Stored JSON and text may still hold the retired one under that name.
subject: reservation
buf: [RESERVED_MESSAGE_NO_DELETE, RESERVED_ENUM_NO_DELETE]
when: {name_taken: true, channel: {not: wire}}
breaks: [$channel]
message: "the name {names} was reserved"
help: "choose another name, and reserve {dropped} again"
examples:
  - old: 'message Job { reserved 2; reserved "pager"; }'
    new: "message Job { reserved 2; int32 pager = 3; }"
    finds: ["error: the name pager was reserved"]
  - old: 'message Job { reserved 2; reserved "pager"; }'
    new: 'message Job { reserved 2; reserved "pager"; int32 pager_id = 3; }'
    finds: []
