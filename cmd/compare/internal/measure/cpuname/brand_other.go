//go:build !amd64

package cpuname

func brand() string { return "" }
