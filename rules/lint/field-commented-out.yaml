summary: The number of a commented-out field or enum value is reserved.
details: >
  The compiler does not read comments, so nothing stops the next field from taking the number.
subject: commented_out_declaration
tags: [hazards]
severity: warning
when:
  number_is_free: true
  any:   # a sentence such as "Set retries = 30;" is no declaration
    - {has_field_syntax: true}
    - {number: {min: 1, max: $next_free_number}, numbering.owner_kind: message}
    - {name: {matches: '^[A-Z][A-Z0-9_]*$'}, numbering.owner_kind: enum}
replaces: [number-gap]
message: "{name} is commented out, but its number {number} is not reserved"
help: 'write `reserved {number}; reserved "{name}";` in its place'
examples:
  - schema: |
      message Job {
        int32 id = 1;
        // string owner = 2;
      }
    finds: ["warning: owner is commented out, but its number 2 is not reserved"]
  - schema: |
      enum State {
        STATE_UNSPECIFIED = 0;
        /* STATE_PAUSED = 1; */
        STATE_DONE = 2;
      }
    finds: ["warning: STATE_PAUSED is commented out, but its number 1 is not reserved"]
  - schema: |
      message Job {
        int32 id = 1;
        // string owner = 2;
        reserved 2;
      }
    finds: []
  - note: prose, and an example of another type
    schema: |
      message Job {
        // Set retries = 30;
        // message Payload {
        //   string owner = 2;
        // }
        bytes payload = 1;
      }
    finds: []
