# Which characters change most over the episodes of a series?
# The data is simulated: see testdata/simulated/README.md.
networks:
  - path: ../testdata/simulated/episodes/*.csv

compare: consecutive

reports: [html, csv, pdf, latex]
output: ../results/series
