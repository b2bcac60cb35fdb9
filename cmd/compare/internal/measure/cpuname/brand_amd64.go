package cpuname

import "encoding/binary"

// cpuid runs the instruction of that name.
func cpuid(leaf uint32) (eax, ebx, ecx, edx uint32)

func brand() string {
	const highestLeaf, firstLeaf, lastLeaf = 0x80000000, 0x80000002, 0x80000004
	if highest, _, _, _ := cpuid(highestLeaf); highest < lastLeaf {
		return ""
	}
	var name []byte
	for leaf := uint32(firstLeaf); leaf <= lastLeaf; leaf++ {
		eax, ebx, ecx, edx := cpuid(leaf)
		for _, register := range []uint32{eax, ebx, ecx, edx} {
			name = binary.LittleEndian.AppendUint32(name, register)
		}
	}
	return string(name)
}
