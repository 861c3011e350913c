# The networks of gospels.yaml, from files: two as CSV and two as GraphML. Each
# exists in both formats, so swap any path's ending and the numbers stay the same.
networks:
  - {name: Matthew, path: ../testdata/gospels/matthew.csv}
  - {name: Mark, path: ../testdata/gospels/mark.graphml}
  - {name: Luke, path: ../testdata/gospels/luke.csv}
  - {name: John, path: ../testdata/gospels/john.graphml}

components: largest

output: ../results/gospels-formats
