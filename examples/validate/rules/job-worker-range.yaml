summary: A job's maximum of workers is at least its minimum.
subject: message
type: batch.Job
require: {fields.max_workers: {min: $fields.min_workers}}
message: "max_workers is {fields.max_workers}, below min_workers of {fields.min_workers}"
help: "raise max_workers of {fields.name}"
examples:
  - schema: &schema "package batch; message Job { string name = 1; int32 min_workers = 3; int32 max_workers = 4; }"
    type: batch.Job
    input: "min_workers: 2 max_workers: 1"
    finds: ["error: max_workers is 1, below min_workers of 2"]
  - {schema: *schema, type: batch.Job, input: "min_workers: 2 max_workers: 2", finds: []}
