//go:build !amd64 || noasm

package kernel

func mulSparse(_, _, _ Matrix, _ int, _ Form) bool { return false }
