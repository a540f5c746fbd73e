// Package version names the release that a program was built from.
package version

// release is set by the linker when release archives are built.
var release = "0.1.0"

// String returns the release.
func String() string { return release }
