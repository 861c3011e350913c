# Turns result.json into data frames.

rvf_read <- function(path) {
  if (dir.exists(path)) {
    path <- file.path(path, "result.json")
  }
  data <- jsonlite::read_json(path, simplifyVector = TRUE,
                              simplifyDataFrame = FALSE)
  if (!identical(data$format, 1L)) {
    fail(paste(path, "is not a result.json in a format that rvf reads"))
  }
  result <- list(
    comparisons = record_table(data$comparisons),
    differences = record_table(data$differences),
    tests = record_table(data$tests),
    networks = record_table(data$networks),
    nodes = stack_rows(lapply(data$comparisons, node_shares)),
    maps = stack_rows(lapply(data$embeddings, node_positions)),
    messages = messages(data),
    data = data
  )
  structure(result, class = "rvf_result")
}

print.rvf_result <- function(x, ...) {
  shown <- c(
    "a", "b", "label", "shared", "rv", "rv_interval_low", "rv_interval_high",
    "relational_r"
  )
  columns <- intersect(shown, names(x$comparisons))
  print(x$comparisons[columns], digits = 3, max = 12 * length(columns))
  if (nrow(x$tests) > 0) {
    cat("\n")
    print(x$tests[c("by", "label", "r_squared", "f", "p")], digits = 3)
  }
  invisible(x)
}

record_table <- function(records) stack_rows(lapply(records, flat))

# These stay out of the tables, even where they hold one item.
list_keys <- c(
  "detail", "drawing", "inputs", "notes", "assumptions", "absent", "left_out",
  "adjust", "groups", "nodes", "replicates"
)

# Gives nested values columns of their own, as terms_adjusted.
flat <- function(record, prefix = "") {
  columns <- lapply(setdiff(names(record), list_keys), function(key) {
    value <- if (is.null(record[[key]])) NA_real_ else record[[key]]
    name <- paste0(prefix, key)
    if (endsWith(key, "interval")) {
      structure(rep_len(as.list(value), 2), names = paste0(name, ends))
    } else if (is.list(value)) {
      flat(value, paste0(name, "_"))
    } else if (length(value) == 1) {
      structure(list(value), names = name)
    }
  })
  do.call(c, columns)
}

ends <- c("_low", "_high")

# Joins lists of columns into one frame, with NA where one lacks a column.
stack_rows <- function(pieces) {
  pieces <- Filter(length, pieces)
  columns <- unique(unlist(lapply(pieces, names)))
  gather <- function(column) {
    unlist(lapply(pieces, function(piece) {
      values <- if (is.null(piece[[column]])) NA else piece[[column]]
      rep_len(values, max(lengths(piece)))
    }))
  }
  data.frame(sapply(columns, gather, simplify = FALSE), check.names = FALSE)
}

node_shares <- function(comparison) {
  nodes <- comparison$detail$nodes
  if (is.null(nodes)) {
    return(NULL)
  }
  each <- function(key) unlist(lapply(nodes, `[[`, key))
  c(comparison[c("a", "b", "label")], list(
    name = each("name"), share = each("share"),
    in_a = each("a") >= 0, in_b = each("b") >= 0
  ))
}

node_positions <- function(embedding) {
  axes <- as.data.frame(embedding$coordinates)
  names(axes) <- paste0("axis_", seq_along(axes))
  nodes <- list(name = embedding$nodes, weight = embedding$weights)
  c(embedding[c("network", "label")], nodes, axes)
}

messages <- function(data) {
  assumed <- lapply(data$networks, function(network) {
    sprintf("%s: %s", network$name, network$assumptions)
  })
  noticed <- lapply(c(data$skipped, data$warnings), `[[`, "message")
  as.character(unlist(c(assumed, noticed)))
}
