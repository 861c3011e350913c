$schema: ../../../../schemas/config.schema.json
networks:
  - path: book.csv
    name: "007"
    reader: csv
    options: {weight: Duration, directed: true}
    nodes: {path: cast.xlsx, sheet: "2019", encoding: cp932, id: Id, name: Label, weight: Mentions}
    aliases: book-names.csv
  - film.graphml
aliases: {path: names.xlsx, sheet: Names, encoding: latin-1}
match: exact
loops: keep
components: largest
node_weights: uniform
cast: {exclude: [Narrator], top: 30, shared: true}
distances:
  - diffusive:t=2
  - plugin: chi2
    options: {Mixed.Case: {Inner: [1, two]}}
    sweep: {t: [0.5, 1]}
    correction: lingoes
plugins:
  - name: chi2
    script: [python3, chi2.py]
    sha256: e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855
    timeout: 30s
    version: "1.10"
    needs: [connected, direction]
    returns: coordinates
    exchange: npy
    depends: [helper.py]
    keep_failed: failed
  - name: mine
    command: [./rvf-plugin-mine]
plugin_folders: [plugins]
compare: all
tests: [{by: group, adjust: [age], within: family}]
dimensions: 3
permutations: 0
replicates: 20
versions: traits.csv
parts: true
seed: 42
details: all
matrices: true
reports: [html, {plugin: figures, options: {format: pdf}}]
output: out
cache: kernels
jobs: 2
memory: 2GiB
