summary: A field that is marked as personal data stays marked.
subject: field_pair
when: {kept: true, old.options.(shop.personal): true}
require: {new.options.(shop.personal): true}
message: "{new.name} is no longer marked personal"
help: "add [(shop.personal) = true] again"
examples:
  - old: &marked |
      package shop;
      import "google/protobuf/descriptor.proto";
      extend google.protobuf.FieldOptions { bool personal = 50001; }
      message User { string email = 1 [(personal) = true]; }
    new: "package shop; message User { string email = 1; }"
    finds: ["error: email is no longer marked personal"]
  - {old: *marked, new: *marked, finds: []}
