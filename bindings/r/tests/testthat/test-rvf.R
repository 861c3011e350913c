# These tests run the real program, which RVF_PROGRAM or PATH must give.

node_names <- c("NA", "007", "say \"hi\", ok", "\u674e\u767d", "=1+1", "# six")

weights <- function(seed, directed = FALSE) {
  set.seed(seed)
  m <- matrix(sample(8, 36, replace = TRUE), 6)
  diag(m) <- 0
  if (directed) m else m + t(m)
}

# The Hellinger RV of two networks on the same nodes.
literal_rv <- function(a, b) {
  kernel <- function(m) {
    strength <- rowSums(m) + colSums(m)
    f <- strength / sum(strength)
    half <- function(ties) sqrt(0.15 * diag(6) + 0.7 * ties / strength)
    x <- cbind(half(m), half(t(m)))
    k <- tcrossprod(sqrt(f) * sweep(x, 2, colSums(f * x)))
    k / norm(k, "F")
  }
  sum(kernel(a) * kernel(b))
}

named <- function(m) `dimnames<-`(m, list(node_names, node_names))

graph <- function(m) {
  mode <- if (isSymmetric(m)) "undirected" else "directed"
  igraph::graph_from_adjacency_matrix(named(m), mode, weighted = TRUE)
}

test_that("every form gives the literal RV", {
  for (directed in c(FALSE, TRUE)) {
    a <- weights(1, directed)
    b <- weights(2, directed)
    for (form in c(identity, named, graph)) {
      result <- rvf_compare(list(form(a), form(b)), distances = "hellinger")
      expect_equal(result$comparisons$rv, literal_rv(a, b), tolerance = 1e-12)
      expect_equal(sum(result$nodes$share), 1 - literal_rv(a, b))
    }
    expect_setequal(result$maps$name, node_names)
  }
})

test_that("frames, paths and names work, and a result opens again", {
  out <- tempfile()
  film <- tempfile(fileext = ".graphml")
  igraph::write_graph(graph(weights(2)), film, format = "graphml")
  edges <- igraph::as_data_frame(graph(weights(1)))[15:1, ]
  result <- rvf_compare(
    list(book = edges, film = film),
    options = list(keep_na = TRUE), out = out
  )
  first <- result$comparisons[1, ]
  expect_equal(c(first$a, first$b), c("book", "film"))
  expect_equal(first$rv, literal_rv(weights(1), weights(2)))
  expect_lt(first$rv_interval_low, first$rv)
  expect_true(file.exists(file.path(out, "report.html")))
  expect_equal(rvf_read(out)$comparisons, result$comparisons)
})

test_that("a fraction among whole numbers keeps its value", {
  for (weight in c(1.234, 1e-5)) {
    a <- weights(1)
    a[1, 2] <- a[2, 1] <- weight
    for (form in c(identity, named, graph)) {
      result <- rvf_compare(list(form(a), form(weights(2))), replicates = 0)
      expect_equal(result$comparisons$rv[1], literal_rv(a, weights(2)))
    }
  }
})

test_that("node weights come from a frame", {
  nodes <- data.frame(id = node_names, weight = c(1.234, 2:6))
  a <- list(path = graph(weights(1)), nodes = nodes)
  maps <- rvf_compare(list(a, graph(weights(2))), distances = "hellinger")$maps
  expect_equal(maps$weight[maps$name == "NA"][1], 1.234 / 21.234)
})

test_that("a missing weight is refused", {
  edges <- igraph::as_data_frame(graph(weights(1)))
  edges$weight[3] <- NA
  expect_error(rvf_compare(list(edges, graph(weights(2)))), "blank_weight")
})

test_that("graphs of one size without names are matched by number", {
  bare <- function(m) igraph::delete_vertex_attr(graph(m), "name")
  result <- rvf_compare(list(bare(weights(1)), bare(weights(2))))
  expect_equal(result$comparisons$rv[1], literal_rv(weights(1), weights(2)))
})

test_that("groups come from a frame", {
  networks <- lapply(0:7, function(i) weights(i %/% 4) + weights(10 + i) / 10)
  names(networks) <- paste0("s", 1:8)
  groups <- rep(c("x", "y"), each = 4)
  result <- rvf_compare(
    networks,
    versions = data.frame(network = names(networks), group = groups),
    tests = list(list(by = "group")), distances = "hellinger"
  )
  expect_gt(result$tests$r_squared, 0.8)
})

test_that("errors and warnings are R's own", {
  joined <- data.frame(from = c("a", "b", "c", "d"), to = c("b", "c", "d", "e"))
  pair <- list(joined, joined[-3, ])
  expect_warning(rvf_compare(pair), "not connected", class = "rvf_warning")
  error <- expect_error(
    rvf_compare(pair, distances = c("commute", "hellinger")),
    "not connected",
    class = "rvf_error"
  )
  expect_equal(nrow(error$result$comparisons), 1)
  expect_error(rvf_compare(pair, permutation = 9), "did you mean")
  expect_error(rvf_compare(joined), "in a list")
})

test_that("a result of the first release opens", {
  stored <- test_path("../../../../testdata/format-1/result.json")
  skip_if_not(file.exists(stored))
  result <- rvf_read(stored)
  expect_equal(nrow(result$comparisons), 24)
  expect_output(print(result), "commute")
})

test_that("the manual's example runs", {
  page <- test_path("../../../../docs/r.md")
  skip_if_not(file.exists(page))
  lines <- readLines(page)
  fences <- grep("^```", lines)
  eval(parse(text = lines[(fences[1] + 1):(fences[2] - 1)])) |>
    expect_output("hellinger")
})
