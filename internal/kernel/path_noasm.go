//go:build (!amd64 && !arm64) || noasm

package kernel

func fastest() Path { return Portable }
