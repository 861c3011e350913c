# Finds the rvf program and runs it.

rvf_compare <- function(networks, ..., options = list(), out = NULL) {
  folder <- tempfile("rvf")
  dir.create(folder)
  on.exit(unlink(folder, recursive = TRUE))
  configuration <- configure(networks, options, list(...), folder)
  if (is.null(out)) {
    configuration$reports <- list()
  }
  path <- file.path(folder, "rvf.json")
  jsonlite::write_json(configuration, path, auto_unbox = TRUE, digits = NA)
  rvf_run(path, out = out)
}

rvf_run <- function(configuration, out = NULL) {
  printed <- c(result = tempfile(), errors = tempfile())
  on.exit(unlink(printed))
  arguments <- c("run", "--json")
  if (!is.null(out)) {
    arguments <- c(arguments, paste0("--out=", path.expand(out)))
  }
  arguments <- c(arguments, "--", path.expand(configuration))
  status <- system2(
    find_program(), shQuote(arguments),
    stdout = printed[["result"]], stderr = printed[["errors"]]
  )
  result <- if (file.size(printed[["result"]]) > 0) {
    rvf_read(printed[["result"]])
  }
  for (message in result$messages) {
    warning(warningCondition(message, class = "rvf_warning"))
  }
  if (status != 0) {
    lines <- readLines(printed[["errors"]], encoding = "UTF-8", warn = FALSE)
    fail(paste(lines, collapse = "\n"), result = result)
  }
  result
}

fail <- function(message, ...) {
  stop(errorCondition(message, ..., class = "rvf_error"))
}

find_program <- function() {
  places <- Sys.getenv("RVF_PROGRAM")
  if (!nzchar(places)) {
    places <- c("rvf", path.expand("~/go/bin/rvf"))
  }
  found <- Filter(nzchar, Sys.which(places))
  if (length(found) == 0) {
    fail(paste(
      "the program rvf was not found;",
      "put it on your PATH, or set RVF_PROGRAM to its path"
    ))
  }
  found[[1]]
}
