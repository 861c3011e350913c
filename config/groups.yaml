# Do the brain networks of patients differ from those of controls?
# The data is simulated: see testdata/simulated/README.md.
networks:
  - path: ../testdata/simulated/subjects/*.csv

versions: ../testdata/simulated/subjects.csv
tests:
  - {by: group, adjust: [age], within: site}
  - {by: site}

reports: [html, csv, pdf, latex]
output: ../results/groups
