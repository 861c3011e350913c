# Saves objects in memory as files that rvf reads.

# Under these keys, a plain text is a path.
path_keys <- c(
  "path", "nodes", "aliases", "versions", "cache", "cast", "plugin_folders"
)

configure <- function(networks, options, settings, folder) {
  if (!is_plain_list(networks) && !is.character(networks)) {
    fail("give the networks in a list, as list(book = a, film = b)")
  }
  networks <- as.list(networks)
  if (is.null(settings$match) && are_numbered_alike(networks)) {
    settings$match <- "exact" # nodes can only be matched by number
  }
  settings$networks <- lapply(seq_along(networks), function(number) {
    network_entry(networks[[number]], names(networks)[number], number, options)
  })
  saved(settings, "", folder)
}

is_plain_list <- function(value) is.list(value) && !is.object(value)

# Counts the nodes of a network that has no names. For any other it is NA.
numbered_nodes <- function(network) {
  if (is.matrix(network) && is.null(dimnames(network))) {
    nrow(network)
  } else if (inherits(network, "igraph") && !igraph::is_named(network)) {
    igraph::vcount(network)
  } else {
    NA
  }
}

are_numbered_alike <- function(networks) {
  counts <- vapply(networks, numbered_nodes, numeric(1))
  !anyNA(counts) && length(unique(counts)) == 1
}

# Returns a network's entry in a configuration. A plain list is one already.
network_entry <- function(network, name, number, options) {
  entry <- if (is_plain_list(network)) network else list(path = network)
  if (isTRUE(nzchar(name))) {
    entry$name <- name
  } else if (!is.character(entry$path) && is.null(entry$name)) {
    entry$name <- paste("network", number)
  }
  declared <- list()
  if (inherits(entry$path, "igraph")) {
    declared$directed <- igraph::is_directed(entry$path)
    entry$path <- igraph::as_data_frame(entry$path, what = "edges")
  }
  given <- utils::modifyList(options, as.list(entry$options))
  all_options <- utils::modifyList(declared, given)
  entry$options <- if (length(all_options) > 0) all_options
  entry
}

# Returns a setting with its tables saved, and its paths absolute.
saved <- function(value, key, folder) {
  if (is.data.frame(value) || is.matrix(value)) {
    save_table(value, if (key == "path") "network" else key, folder)
  } else if (is.character(value) && key %in% path_keys) {
    absolute(value)
  } else if (is.character(value) && key == "distances") {
    is_script <- utils::file_test("-f", value)
    ifelse(is_script, absolute(value), value)
  } else if (is.list(value)) {
    keys <- if (is.null(names(value))) key else names(value)
    value[] <- Map(saved, value, keys, folder)
    value
  } else {
    value
  }
}

absolute <- function(paths) {
  folders <- normalizePath(dirname(paths), mustWork = FALSE)
  file.path(folders, basename(paths))
}

save_table <- function(table, stem, folder) {
  file <- sprintf("%s-%d.csv", stem, length(dir(folder)) + 1)
  if (is.matrix(table) && is.null(dimnames(table))) {
    dimnames(table) <- lapply(dim(table), seq_len)
  }
  # A frame's rows have names of their own only where it is a matrix.
  has_row_names <- is.matrix(table) || is.character(attr(table, "row.names"))
  if (is.matrix(table)) {
    table[] <- unambiguous(table)
  } else {
    table[] <- lapply(table, unambiguous)
  }
  utils::write.csv(
    table, file.path(folder, file),
    row.names = has_row_names, fileEncoding = "UTF-8"
  )
  file
}

# Writes 1.234 as 1.2340, so that its point cannot be a thousands mark.
unambiguous <- function(values) {
  is_fraction <- is.numeric(values) && any(values %% 1 != 0, na.rm = TRUE)
  if (is_fraction) sub("(\\.\\d{3})$", "\\10", values) else values
}
