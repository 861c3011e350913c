# A value worked out on paper. `rvf plugin check` tests the general properties.
source("distance.R")

path <- rbind(c(0, 1, 0), c(1, 0, 1), c(0, 1, 0))
d <- distances(path, weights = c(0.25, 0.5, 0.25), power = 1)
stopifnot(all.equal(unname(d[1, ]), c(0, 2, 0)))
cat("ok\n")
