summary: A file lies in the folder that its package spells.
subject: file_declaration
tags: [style]
buf: [PACKAGE_DIRECTORY_MATCH]
severity: warning
when: {file.package: {empty: false}}
require: {folder: $package_folder}
replaces: [package-split, folder-mixed]
message: "the package is {file.package}, but the folder is {folder}"
help: "move the file to {package_folder}/ below the import root"
examples:
  - schema:
      store/job.proto: "package shop.v1;"
    finds: ["warning: the package is shop.v1, but the folder is store"]
  - schema:
      shop/v1/job.proto: "package shop.v1;"
    finds: []
