FUNCTIONS := $(patsubst functions/%/main.rs,%,$(wildcard functions/*/main.rs))
BINARIES := krmkit $(FUNCTIONS:%=krm-%) krm-kustomize
VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
TARGET ?= $(shell rustc -vV | sed -n 's/^host: //p')
TAGS := v$(VERSION) v$(basename $(VERSION)) v$(basename $(basename $(VERSION)))
ARCHIVE = krmkit-v$(VERSION)-$(TARGET).tar.gz
REGISTRY ?= localhost/krmkit
# The repository's URL, for the images' labels.
SOURCE ?=
# Where the images get their binaries: `host` needs Linux and cargo, `source` only Docker.
FROM ?= $(shell [ "$$(uname)" = Linux ] && command -v cargo >/dev/null && echo host || echo source)
BUILDER ?= rust:1.95

# `env` makes even a plain command go through this PATH, which the make of macOS would not do.
WITH_TOOLS := env PATH="$(CURDIR)/target/static:$(CURDIR)/.tools/bin:$$PATH"

.PHONY: demo test test-fast test-slow lint static images push push-index dist install-plugins schemas field-types picture bench fuzz

# One binary without optimisation builds much sooner than a release. diff exits with 1 when the two sides differ.
demo:
	cargo build --locked --bin krmkit
	@scripts/install-tools kustomize
	$(WITH_TOOLS) kustomize build examples/first-steps/app >target/before.yaml
	$(WITH_TOOLS) TAG=1.10 target/debug/krmkit build examples/first-steps >target/after.yaml
	@diff -U 30 target/before.yaml target/after.yaml; test $$? = 1

test:
	scripts/install-tools kustomize kustomize-5.7 kubectl kpt helm flux envsubst sarif-schema
	if docker info >/dev/null 2>&1; then $(MAKE) images REGISTRY=localhost/krmkit; fi
	$(WITH_TOOLS) cargo test --locked

# The unit tests, and the cases that run in a pipe. They need no other tool.
test-fast:
	PIPED_ONLY=1 cargo test --locked --lib --test cases

# A real API server, Ansible and pre-commit. Needs Linux, Python 3.11 or later, git and openssl.
test-slow:
	scripts/install-tools kustomize kubectl helm etcd kube-apiserver kube-controller-manager ansible pre-commit
	cargo build --locked --examples
	$(WITH_TOOLS) cargo test --locked -- --ignored

lint:
	scripts/install-tools shellcheck actionlint ansible check-jsonschema
	cargo fmt --check
	cargo fmt --check --manifest-path fuzz/Cargo.toml
	cargo clippy --locked --all-targets -- -D warnings
	cargo clippy --locked --all-targets --manifest-path fuzz/Cargo.toml --target-dir target -- -D warnings
	$(WITH_TOOLS) actionlint .github/workflows/*.yaml docs/routes/ci/github-actions.yaml
	$(WITH_TOOLS) check-jsonschema --builtin-schema github-actions action.yml
	$(WITH_TOOLS) check-jsonschema --builtin-schema gitlab-ci --regex-variant nonunicode docs/routes/ci/gitlab-ci.yaml
	$(WITH_TOOLS) shellcheck .ci/run $$(grep -rlE '^#!.*sh$$' scripts)
	$(WITH_TOOLS) ansible-lint --offline --project-dir examples/ansible-lookup examples/ansible-lookup/playbook.yaml

# macOS has no static libc, so there the binaries link to the system's only.
static:
	RUSTFLAGS="$(if $(findstring linux,$(TARGET)),-C target-feature=+crt-static)" \
		cargo build --locked --release --target $(TARGET) --target-dir target
	@mkdir -p target/static
	@rm -f target/static/*
	@cp $(BINARIES:%=target/$(TARGET)/release/%) target/static/

images: $(if $(filter host,$(FROM)),static)
	for function in $(FUNCTIONS); do \
		docker build --quiet --target from-$(FROM) --tag $(REGISTRY)/$$function:v$(VERSION) \
			$(if $(filter host,$(FROM)),--build-arg BINARY=target/static/krm-$$function,--build-arg BUILDER=$(BUILDER)) \
			--build-arg FUNCTION=$$function --build-arg VERSION=$(VERSION) --build-arg SOURCE="$(SOURCE)" \
			--build-arg REVISION="$$(git rev-parse HEAD 2>/dev/null)" . || exit; \
	done

# No `latest`: a build must not change because an image has. ARCH_SUFFIX is for the release workflow.
push: images
	for function in $(FUNCTIONS); do for tag in $(TAGS); do \
		docker tag $(REGISTRY)/$$function:v$(VERSION) $(REGISTRY)/$$function:$$tag$(ARCH_SUFFIX) && \
		docker push $(REGISTRY)/$$function:$$tag$(ARCH_SUFFIX) || exit; \
	done; done

# Joins what `make push` has published for each architecture under the plain tags.
push-index:
	for function in $(FUNCTIONS); do for tag in $(TAGS); do \
		image=$(REGISTRY)/$$function:$$tag; \
		docker buildx imagetools create --tag $$image $$image-amd64 $$image-arm64 || exit; \
	done; done

dist: static
	mkdir -p dist
	tar -czf dist/$(ARCHIVE) -C target/static $(BINARIES) -C $(CURDIR)/scripts install-plugins -C $(CURDIR) README.md
	cd dist && if command -v sha256sum >/dev/null; then sha256sum $(ARCHIVE); else shasum -a 256 $(ARCHIVE); fi \
		>$(ARCHIVE).sha256

install-plugins: static
	scripts/install-plugins target/static

# For a new Kubernetes release, raise kube-apiserver's version in scripts/install-tools and run this.
field-types:
	scripts/install-tools etcd kube-apiserver kubectl
	mkdir -p target
	API_SERVER_FLAGS="--runtime-config=api/all=true --feature-gates=AllAlpha=true,AllBeta=true" \
		$(WITH_TOOLS) scripts/with-api-server kubectl get --raw /openapi/v2 >target/openapi.json
	cargo run --quiet --example field-types <target/openapi.json >target/kubernetes.txt
	mv target/kubernetes.txt src/resource/types/kubernetes.txt

schemas:
	for function in $(FUNCTIONS); do \
		cargo run --quiet --bin krm-$$function -- --schema >target/schema.json || exit; \
		mv target/schema.json functions/$$function/schema.json; \
	done

# Needs Linux, for its `script`.
picture:
	cargo build --locked --bin krmkit --example picture
	scripts/install-tools kustomize
	$(WITH_TOOLS) sh -c 'PATH=$(CURDIR)/target/debug:$$PATH scripts/check-on-terminal' >target/check.txt
	target/debug/examples/picture <target/check.txt >docs/check.svg

# Needs Linux and GNU time. PARTS picks some of: peers shapes dialects patch preview small growth wiring whole.
bench: static
	scripts/install-tools kustomize yq envsubst
	$(WITH_TOOLS) cargo bench --locked --profile dev --config profile.dev.opt-level=1 --bench peers -- $(PARTS)

FUZZ_TARGETS ?= $(basename $(notdir $(wildcard fuzz/fuzz_targets/*.rs)))
FUZZ_SECONDS ?= 300

# The code has no `unsafe`, so it runs with no sanitizer, which also lets it build on stable Rust.
fuzz:
	$(WITH_TOOLS) cargo fuzz --version || cargo install --locked --root .tools cargo-fuzz
	for target in $(FUZZ_TARGETS); do \
		$(WITH_TOOLS) cargo fuzz run --sanitizer none $$target -- \
			-dict=fuzz/dictionary -max_len=1024 -len_control=0 -timeout=10 -max_total_time=$(FUZZ_SECONDS) || exit; \
	done
