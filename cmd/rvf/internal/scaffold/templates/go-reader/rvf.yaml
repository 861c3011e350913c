networks:
  - book.csv
  - film.csv
  - path: play.scenes
    reader: "@NAME@"
plugins:
  - name: "@NAME@"
    command: ["./rvf-plugin-@NAME@"]
