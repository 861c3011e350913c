networks: [book.csv, film.csv]
reports: ["@NAME@"]
plugins:
  - name: "@NAME@"
    command: ["./rvf-plugin-@NAME@"]
