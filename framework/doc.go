// Package framework holds no code of its own. To compare networks from Go, see
// rvf/framework/compare. To write a plugin, see rvf/framework/sdk.
// docs/architecture.md describes the other folders.
package framework
