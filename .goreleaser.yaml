version: 2
project_name: rvf

before:
  hooks:
    - tools/licenses/collect.sh build/licenses

builds:
  - main: ./cmd/rvf
    binary: rvf
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    # Go's build ID must stay: it identifies the built-in plugins to the cache and to rvf merge.
    ldflags: ["-s -w -X rvf/framework/sdk.Version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    wrap_in_directory: true
    files:
      - README.md
      - CHANGELOG.md
      - LICENSE
      - {src: build/licenses, dst: licenses}
      - CITATION.cff
      - CONTRIBUTING.md
      - bindings
      - config
      - docs
      - framework/internal/wire/plugin.proto
      - schemas/*.json
      - slurm
      - testdata

checksum:
  name_template: checksums.txt

changelog:
  disable: true

# The archives are left in dist/.
release:
  disable: true
