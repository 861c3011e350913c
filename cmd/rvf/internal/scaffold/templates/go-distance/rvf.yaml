networks: [book.csv, film.csv]
distances:
  - plugin: commute
  - plugin: "@NAME@"
    options: {power: 1}
plugins:
  - name: "@NAME@"
    command: ["./rvf-plugin-@NAME@"]
