// Package version says which build of the program this is.
package version

import "runtime/debug"

// release is set by the release script, through the linker.
var release string

// String returns the release's version, else the one that Go recorded from the
// repository, else "devel".
func String() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
