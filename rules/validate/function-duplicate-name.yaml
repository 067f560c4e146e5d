summary: No two different functions of a library have one name.
subject: function
when: {differs_from_namesake: true}
message: "an earlier function has the same name and another definition"
help: "rename one of them, and the calls that mean it"
examples:
  - input: 'library { function { signature { name: "f" } } function { signature { name: "f" is_stateful: true } } }'
    finds: ["error: an earlier function has the same name and another definition"]
  - {input: 'library { function { signature { name: "f" } } function { signature { name: "f" } } }', finds: []}
