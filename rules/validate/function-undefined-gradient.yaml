summary: The library's `gradient` entries name functions that it has.
details: Only Python's importer objects to one that does not, so this is a warning.
subject: graph
severity: warning
require: {undefined_gradients: {empty: true}}
message: "a gradient entry names what the library lacks: {undefined_gradients}"
help: "restore the function, or remove the entry"
examples:
  - input: 'library { function { signature { name: "f" } } gradient { function_name: "f" gradient_func: "df" } }'
    finds: ["warning: a gradient entry names what the library lacks: df"]
  - input: 'library { function { signature { name: "f" } } gradient { function_name: "f" gradient_func: "f" } }'
    finds: []
