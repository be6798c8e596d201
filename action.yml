name: krmkit check
description: Finds what a cluster would refuse, and broken wiring, in kustomizations, charts and plain manifests.

inputs:
  paths:
    description: The folders and files to check, one on each line.
    default: .
  config:
    description: A file with a config of kind Check. By default, the one in .krmkit.yaml.
    default: ""
  enable-exec:
    description: Whether a kustomization may run functions that are not krmkit's.
    default: "false"

runs:
  using: composite
  steps:
  # kustomize and Helm come from PATH. GitHub's Ubuntu runners have both, and cargo.
  - name: Install krmkit, unless PATH has it
    shell: bash
    run: |
      if ! command -v krmkit >/dev/null; then
        cargo install --locked --path "$GITHUB_ACTION_PATH" --bin krmkit --root "$RUNNER_TEMP/krmkit"
        echo "$RUNNER_TEMP/krmkit/bin" >>"$GITHUB_PATH"
      fi

  # The inputs reach the shell only as variables, so they stay text.
  - name: Check
    shell: bash
    env:
      KRMKIT_PATHS: ${{ inputs.paths }}
      KRMKIT_CONFIG: ${{ inputs.config }}
      KRMKIT_EXEC: ${{ inputs.enable-exec }}
    run: |
      arguments=(check --format github)
      if [ -n "$KRMKIT_CONFIG" ]; then arguments+=("--config=$KRMKIT_CONFIG"); fi
      if [ "$KRMKIT_EXEC" = true ]; then arguments+=(--enable-exec); fi
      while IFS= read -r path; do
        case $path in
        "") ;;
        /*) arguments+=("$path") ;;
        *) arguments+=("./$path") ;;
        esac
      done <<<"$KRMKIT_PATHS"
      krmkit "${arguments[@]}"
