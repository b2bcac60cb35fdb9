package cpuname

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSpacesGoFromTheStartOfABrandAndStayAtItsEnd(t *testing.T) {
	assert.Equal(t, "AMD Ryzen 7 3700X 8-Core Processor             ", fromBrand("AMD Ryzen 7 3700X 8-Core Processor             \x00"))
	assert.Equal(t, "Intel(R) Xeon(R) CPU", fromBrand("    Intel(R) Xeon(R) CPU\x00\x00\x00"))
}
