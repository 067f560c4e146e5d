summary: Each file in DebuggedSourceFiles has a path.
subject: message
type: tensorflow.DebuggedSourceFile
require: {fields.file_path: {empty: false}}
message: "file_path is empty"
help: "set file_path to the file's path on its host"
examples:
  - type: tensorflow.DebuggedSourceFiles
    input: 'source_files { host: "a" bytes: 3 }'
    finds: ["error: file_path is empty"]
  - {type: tensorflow.DebuggedSourceFiles, input: 'source_files { file_path: "a.py" }', finds: []}
