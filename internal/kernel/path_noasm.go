//go:build !amd64 || noasm

package kernel

func fastest() Path { return Portable }
