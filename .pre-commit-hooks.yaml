# A changed file may break another's wiring, so the hooks check whole folders. `args` names them.
- id: krmkit-check
  name: krmkit check
  description: Checks each kustomization, chart and plain manifest. pre-commit builds krmkit with cargo.
  language: rust
  entry: krmkit check
  args: [.]
  pass_filenames: false
  files: (?i)(\.(ya?ml|json|tpl|env|properties)|(^|/)Kustomization)$
- id: krmkit-check-installed
  name: krmkit check
  description: The same, with the krmkit that is on PATH.
  language: system
  entry: krmkit check
  args: [.]
  pass_filenames: false
  files: (?i)(\.(ya?ml|json|tpl|env|properties)|(^|/)Kustomization)$
