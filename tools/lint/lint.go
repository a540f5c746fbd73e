// Package lint holds the checks on the shape of the project's own code: the rules that golangci-lint
// loads from rules.go, and a test of the order of the packages.
package lint
