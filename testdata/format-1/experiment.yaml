# The experiment that gave result.json, which stands for the results that users
# have stored. Every later rvf must open it whole, so it is never made again.
# Its distances and the unreadable network are chosen to fill many fields.
networks:
  - path: ../gospels/*.graphml
  - path: experiment.yaml
    name: unreadable
    reader: graphml
cast: {top: 14}
components: largest
distances:
  - plugin: commute
  - plugin: diffusive
    sweep: {t: [1, 5]}
  - plugin: shortest-path
    correction: lingoes
dimensions: 3
permutations: 99
matrices: true
reports: []
