summary: A service's name is PascalCase.
subject: service_declaration
tags: [style]
buf: [SERVICE_PASCAL_CASE]
severity: warning
require: {name: $pascal_case}
message: "the service name {name} is not PascalCase"
help: "name it {pascal_case}"
examples:
  - schema: "service jobService {}"
    finds: ["warning: the service name jobService is not PascalCase"]
  - schema: "service JobService {}"
    finds: []
