summary: A `google.api.http` route keeps working, with the same body and the same fields in its path.
subject: method_pair
when: {directions: {contains: backward}}
require: {lost_routes: {empty: true}}
breaks: [json]
message: "REST clients lose {lost_routes}"
help: "keep the old route, under `additional_bindings` if there is a new one"
examples:
  - old: &get-job |
      import "google/api/annotations.proto";
      message Job { string name = 1; }
      service Jobs { rpc Get(Job) returns (Job) { option (google.api.http).get = "/v1/{name=jobs/*}"; } }
    new: |
      import "google/api/annotations.proto";
      message Job { string name = 1; }
      service Jobs { rpc Get(Job) returns (Job) { option (google.api.http).get = "/v1/{name=tasks/*}"; } }
    finds: ["error: REST clients lose GET /v1/{name=jobs/*}"]
  - old: *get-job
    new: |
      import "google/api/annotations.proto";
      message Job { string name = 1; }
      service Jobs {
        rpc Get(Job) returns (Job) {
          option (google.api.http) = { get: "/v2/{name}" additional_bindings { get: "/v1/{name=jobs/**}" } };
        }
      }
    finds: []
