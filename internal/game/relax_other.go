//go:build !amd64 || purego

package game

var relax = relaxPortable
