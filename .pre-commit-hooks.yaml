- id: poolgit
  name: poolgit
  description: Stop a commit that changes what AI agents rely on without stating its grounds.
  language: golang
  entry: poolgit hook commit-msg
  stages: [commit-msg]
  always_run: true
  verbose: true # the rules on the tip only warn here, and pre-commit hides a passing hook's output
  minimum_pre_commit_version: "3.2.0"
- id: poolgit-prepare
  name: poolgit (prepare the message)
  description: Mark a warrant that an agent wrote, so that it awaits a person.
  language: golang
  entry: poolgit hook prepare-commit-msg
  stages: [prepare-commit-msg]
  always_run: true
  minimum_pre_commit_version: "3.2.0"
