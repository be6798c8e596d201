# Set the file variable KUBECONFIG, and PREVIEW_TOKEN to an access token with the scope `api`. On GitLab.com a
# project's token takes Premium, so use a personal one of a bot's account on the free plan.
.preview:
  # Any image that has krmkit, kustomize, kubectl, git and curl on PATH.
  image: registry.example.com/ci/krmkit:v0.1.0
  resource_group: preview-$CI_MERGE_REQUEST_IID
  variables:
    PR: $CI_MERGE_REQUEST_IID
    TAG: $CI_COMMIT_SHA

preview:
  extends: .preview
  rules:
  - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  environment:
    name: preview/$CI_MERGE_REQUEST_IID
    on_stop: delete-preview
  script:
  # A resource group keeps no order, so the job of an older commit may come last. It then does nothing.
  - newest=$(git ls-remote origin "$CI_MERGE_REQUEST_REF_PATH" | cut -f 1)
  - if [ -n "$newest" ] && ! git merge-base --is-ancestor "$newest" HEAD; then exit 0; fi
  - krmkit preview app "name=pr-$PR" from=shop "images=registry.example.com/shop:$TAG" --report > report.md
  - >-
    curl --fail --header "PRIVATE-TOKEN: $PREVIEW_TOKEN" --data-urlencode body@report.md
    "$CI_API_V4_URL/projects/$CI_PROJECT_ID/merge_requests/$PR/notes"
  - krmkit preview app "name=pr-$PR" from=shop "images=registry.example.com/shop:$TAG" --apply

# GitLab runs this when the merge request is merged or closed.
delete-preview:
  extends: .preview
  rules:
  - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    when: manual
    allow_failure: true
  environment:
    name: preview/$CI_MERGE_REQUEST_IID
    action: stop
  variables:
    # The checkout may be gone by then.
    GIT_STRATEGY: none
  script:
  - krmkit preview "name=pr-$PR" from=shop --delete
