# @NAME@: two nodes are close when they have the same partners.
#
# rvf runs this script with a folder as its last argument. The name of the file
# written there says what it holds: squared_distances.csv, distances.csv,
# scalar_products.csv (each n x n) or coordinates.csv (a row for each node).

# With power 1, this is the chi-square distance between the nodes' profiles.
distances <- function(adjacency, weights, power) {
  strengths <- rowSums(adjacency)
  profiles <- adjacency / ifelse(strengths > 0, strengths, 1)
  as.matrix(dist(sweep(profiles, 2, weights^(power / 2), "/")))
}

if (sys.nframe() == 0) { # run by rvf, not sourced by the test
  folder <- tail(commandArgs(), 1)
  weights <- scan(file.path(folder, "weights.csv"), quiet = TRUE)
  cells <- scan(file.path(folder, "adjacency.csv"), sep = ",", quiet = TRUE)
  adjacency <- matrix(cells, length(weights), byrow = TRUE)
  power <- as.numeric(Sys.getenv("RVF_OPTION_power", "1"))
  write.table(distances(adjacency, weights, power),
              file.path(folder, "distances.csv"),
              sep = ",", row.names = FALSE, col.names = FALSE)
}
