package sdk

// Version is the version of rvf, and so of its built-in plugins. A release build sets it.
var Version = "0.2.0"
