# Four versions of one story, from the text itself. Two characters are joined as
# often as they are named within 5 verses. See testdata/gospels/README.md.
networks:
  - name: Matthew
    path: ../testdata/gospels/matthew.txt
    reader: text
    options: {cast: ../testdata/gospels/cast.csv, unit: lines, window: 5}
  - name: Mark
    path: ../testdata/gospels/mark.txt
    reader: text
    options: {cast: ../testdata/gospels/cast.csv, unit: lines, window: 5}
  - name: Luke
    path: ../testdata/gospels/luke.txt
    reader: text
    options: {cast: ../testdata/gospels/cast.csv, unit: lines, window: 5}
  - name: John
    path: ../testdata/gospels/john.txt
    reader: text
    options: {cast: ../testdata/gospels/cast.csv, unit: lines, window: 5}

# In Luke, Jonas and Solomon meet only each other. This leaves them out of Luke,
# so that commute time, which needs a connected network, applies to all four.
components: largest

output: ../results/gospels
