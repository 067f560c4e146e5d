summary: A method keeps streaming, or not streaming, on each side.
details: The side that expects exactly one message fails on none, or on several.
subject: method_call
buf: [RPC_SAME_CLIENT_STREAMING, RPC_SAME_SERVER_STREAMING]
when: {kept: true}
require: {old_style: $new_style}
breaks: [$channel]
message: "method {new.name} changed from {old_style} to {new_style}"
help: "keep {new.name} {old_style}, and add a new method"
examples:
  - old: "message Job {} service Jobs { rpc Run(Job) returns (Job); }"
    new: "message Job {} service Jobs { rpc Run(stream Job) returns (Job); }"
    finds: ["error: method Run changed from unary to client-streaming"]
  - old: "message Job {} service Jobs { rpc Run(stream Job) returns (Job); }"
    new: "message Job {} service Jobs { rpc Run(stream Job) returns (Job) { option deprecated = true; } }"
    finds: []
