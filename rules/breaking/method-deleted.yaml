summary: A method keeps its name, which is part of the path of a call.
subject: method_call
buf: [RPC_NO_DELETE]
when: {new: {set: false}, direction: backward}
breaks: [$channel]
replaces: [http-route-changed]
message: "method {old.name} is deleted or renamed, so calls to {old.grpc_path} fail as UNIMPLEMENTED"
help: "keep {old.name} and mark it deprecated until its clients are gone"
examples:
  - old: "message Job {} service Jobs { rpc Run(Job) returns (Job); }"
    new: "message Job {} service Jobs { rpc Start(Job) returns (Job); }"
    finds: ["error: method Run is deleted or renamed, so calls to /Jobs/Run fail as UNIMPLEMENTED"]
  - old: "message Job {} service Jobs { rpc Run(Job) returns (Job); }"
    new: "message Job {} service Jobs { rpc Start(Job) returns (Job); rpc Run(Job) returns (Job); }"
    finds: []
