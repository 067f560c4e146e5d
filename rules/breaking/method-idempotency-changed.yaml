summary: A method keeps its idempotency level.
details: >
  gRPC itself ignores the level, but generated clients and proxies may retry on it, or use GET for
  a method without side effects. Withdrawing the promise is a warning on the wire.
subject: method_call
buf: [RPC_SAME_IDEMPOTENCY_LEVEL]
when:
  kept: true
  any:
    - {channel: source}
    - {direction: backward, any: [{old.idempotency: NO_SIDE_EFFECTS}, {new.idempotency: IDEMPOTENCY_UNKNOWN}]}
require: {old.idempotency: $new.idempotency}
warn_when: {channel: wire}
breaks: [$channel]
message: "method {new.name} changed from {old.idempotency} to {new.idempotency}"
help: "keep idempotency_level at {old.idempotency}, and add a new method"
examples:
  - old: "message Job {} service Jobs { rpc Run(Job) returns (Job) { option idempotency_level = IDEMPOTENT; } }"
    new: "message Job {} service Jobs { rpc Run(Job) returns (Job); }"
    protect: wire
    finds: ["warning: method Run changed from IDEMPOTENT to IDEMPOTENCY_UNKNOWN"]
  - old: "message Job {} service Jobs { rpc Run(Job) returns (Job); }"
    new: "message Job {} service Jobs { rpc Run(Job) returns (Job) { option idempotency_level = IDEMPOTENT; } }"
    protect: wire
    finds: []
