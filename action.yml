name: protocheck
description: Fails when a protobuf change or a TensorFlow kernel will break, and shows the proof.
branding: {icon: shield, color: blue}

inputs:
  command:
    description: The protocheck command, such as breaking, lint, kernels or validate.
    default: breaking
  args:
    description: Further arguments. Quotes group words as in a shell, and nothing is expanded.
    default: ""
  format:
    description: The report format. `github` annotates the pull request.
    default: github
  output:
    description: A file to write the report to, in place of the log.
    default: ""
  working-directory:
    description: The folder to run in.
    default: .

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.12"
        update-environment: false

    - id: install
      name: Install protocheck apart from the job's own packages
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/protocheck"
        own="$RUNNER_TEMP/protocheck/bin/python"
        [ -e "$own" ] || own="$RUNNER_TEMP/protocheck/Scripts/python"
        "$own" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        echo "python=$own" >> "$GITHUB_OUTPUT"

    - id: check
      name: Run protocheck
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PYTHON: ${{ steps.install.outputs.python }}
        COMMAND: ${{ inputs.command }}
        ARGS: ${{ inputs.args }}
        FORMAT: ${{ inputs.format }}
        OUTPUT: ${{ inputs.output }}
      # -I keeps Python from importing anything from the checkout that it judges.
      run: |
        [ -z "$OUTPUT" ] || exec > "$OUTPUT"
        "$PYTHON" -I - <<'PYTHON'
        import shlex
        from os import environ
        from protocheck.cli.main import main

        words = [environ["COMMAND"], "--format", environ["FORMAT"], *shlex.split(environ["ARGS"])]
        raise SystemExit(main(words))
        PYTHON
