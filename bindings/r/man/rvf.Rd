\name{rvf_compare}
\alias{rvf_compare}
\alias{rvf_run}
\alias{rvf_read}
\title{Compare versions of a weighted network}
\description{
  \code{rvf_compare} compares networks, \code{rvf_run} runs a configuration
  file, and \code{rvf_read} opens a stored result. The program rvf does all the
  computing. It is found through the variable \env{RVF_PROGRAM}, on the
  \env{PATH}, or in \file{~/go/bin}.
}
\usage{
rvf_compare(networks, ..., options = list(), out = NULL)
rvf_run(configuration, out = NULL)
rvf_read(path)
}
\arguments{
  \item{networks}{A list, with names or without, of igraph graphs, data frames
    of edges, matrices or paths.}
  \item{...}{Keys of a configuration, as \code{distances = "commute"}. A table
    among them may be a data frame.}
  \item{options}{Options for the networks' reader, as
    \code{list(weight = "minutes")}.}
  \item{out}{A folder for the result and the reports. \code{rvf_compare} writes
    no files without it.}
  \item{configuration}{The path of a configuration file.}
  \item{path}{A stored \file{result.json}, or the folder that holds one.}
}
\value{
  A list with the data frames \code{comparisons}, \code{differences},
  \code{tests}, \code{networks}, \code{nodes} and \code{maps}, the
  \code{messages}, and the whole of \file{result.json} as \code{data}.
  Warnings have the class \code{rvf_warning}. Errors have the class
  \code{rvf_error}, and hold as \code{result} whatever was computed.
}
