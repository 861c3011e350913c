# Which chapter of Matthew is most like each chapter of Mark? See testdata/gospels/README.md.
networks:
  - name: Mark
    path: ../testdata/gospels/mark.txt
    reader: text
    options: {cast: ../testdata/gospels/cast.csv, unit: lines, window: 5}
  - name: Matthew
    path: ../testdata/gospels/matthew.txt
    reader: text
    options: {cast: ../testdata/gospels/cast.csv, unit: lines, window: 5}

parts: true

reports: [html, csv, pdf, latex]
output: ../results/gospels-parts
