summary: A service keeps its full name, which is part of the path of every call.
subject: gone_service
buf: [SERVICE_NO_DELETE, PACKAGE_SERVICE_NO_DELETE]
when: {direction: backward}
breaks: [$channel]
replaces: [http-route-changed]
message: "service {old.full_name} is deleted or renamed, so calls to it fail as UNIMPLEMENTED"
help: "keep serving {old.full_name} until its clients are gone"
examples:
  - old: "package v1; message Job {} service Jobs { rpc Run(Job) returns (Job); }"
    new: "package v2; message Job {} service Jobs { rpc Run(Job) returns (Job); }"
    finds: ["error: service v1.Jobs is deleted or renamed, so calls to it fail as UNIMPLEMENTED"]
  - old: "message Job {}"
    new: "message Job {} service Jobs { rpc Run(Job) returns (Job); }"
    finds: []
