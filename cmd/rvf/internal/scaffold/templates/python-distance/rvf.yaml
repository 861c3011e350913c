networks: [book.csv, film.csv]
distances:
  - plugin: commute
  - plugin: "@NAME@"
    options: {power: 1}
plugins:
  - name: "@NAME@"
    script: [@PYTHON@, distance.py]
    # needs: [connected, direction]   # ask for one component; keep directions
    # keep_failed: failed             # keep failed exchanges, for rvf plugin replay
    # exchange: npy                   # adjacency.npy, for large networks
