# Does the ranking of the Gospels' pairs depend on the diffusion time t?
networks:
  - path: ../testdata/gospels/*.graphml

distances:
  - plugin: diffusive
    sweep: {t: [0.5, 1, 2, 5, 10, 20]}

output: ../results/gospels-sweep
