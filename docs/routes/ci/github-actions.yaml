# Set the variables KRMKIT_GIT_URL and KRMKIT_COMMIT to krmkit's repository and one of its commits, and the secret
# PREVIEW_KUBECONFIG to a kubeconfig's text.
name: preview
on:
  pull_request:
    types: [opened, reopened, synchronize]
  # Unlike `pull_request`, this fires for a pull request with a merge conflict too. It checks nothing out.
  pull_request_target:
    types: [closed]

permissions:
  contents: read
  pull-requests: write

# One run at a time for each pull request, so that a slow deployment cannot bring a deleted preview back.
concurrency: preview-${{ github.event.number }}

env:
  PR: ${{ github.event.number }}
  TAG: ${{ github.event.pull_request.head.sha }}

jobs:
  preview:
    # A pull request from a fork gets no preview.
    if: github.event.pull_request.head.repo.full_name == github.repository
    # This runner has cargo, kustomize, Helm, kubectl and gh.
    runs-on: ubuntu-24.04
    steps:
    - name: Install
      run: cargo install --locked --git "$URL" --rev "$COMMIT" --bin krmkit krmkit
      env:
        URL: ${{ vars.KRMKIT_GIT_URL }}
        COMMIT: ${{ vars.KRMKIT_COMMIT }}

    - name: Connect
      run: mkdir -p ~/.kube && printf %s "$TEXT" > ~/.kube/config
      env:
        TEXT: ${{ secrets.PREVIEW_KUBECONFIG }}

    - name: Delete
      if: github.event.action == 'closed'
      run: krmkit preview "name=pr-$PR" from=shop --delete

    # The manifests must be of the commit that the image is of, and not of its merge with the base.
    - uses: actions/checkout@v4
      if: github.event.action != 'closed'
      with:
        ref: ${{ github.event.pull_request.head.sha }}

    - name: Report
      if: github.event.action != 'closed'
      run: krmkit preview app "name=pr-$PR" from=shop "images=registry.example.com/shop:$TAG" --report > report.md

    # All workflows comment as one user, so the report's own comment is found by its heading.
    - name: Comment
      if: github.event.action != 'closed'
      run: |
        own='.[] | select(.user.login == "github-actions[bot]" and (.body | startswith("## Preview "))) | .id'
        id=$(gh api --paginate "repos/$GITHUB_REPOSITORY/issues/$PR/comments" --jq "$own" | tail -n 1)
        if [ -n "$id" ]; then
          gh api --silent --method PATCH "repos/$GITHUB_REPOSITORY/issues/comments/$id" --field body=@report.md
        else
          gh pr comment "$PR" --body-file report.md
        fi
      env:
        GH_TOKEN: ${{ github.token }}

    - name: Apply
      if: github.event.action != 'closed'
      run: krmkit preview app "name=pr-$PR" from=shop "images=registry.example.com/shop:$TAG" --apply
