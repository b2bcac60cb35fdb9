package memo

// A cache maps states to what they are worth. It is an open-addressed table,
// because the built-in map would take most of a short game's time.
type cache struct {
	slots []slot // a power of two, at most half full
	used  int
}

type slot struct {
	state state // never zero in a used slot
	worth int32
}

// find returns the slot of s, or the empty one where it belongs.
func (c *cache) find(s state) *slot {
	const goldenRatio = 0x9E3779B97F4A7C15
	mask := uint64(len(c.slots) - 1)
	for i := uint64(s) * goldenRatio >> 32; ; i++ {
		if at := &c.slots[i&mask]; at.state == s || at.state == 0 {
			return at
		}
	}
}

func (c *cache) store(s state, worth int) {
	c.used++
	if 2*c.used > len(c.slots) {
		old := c.slots
		c.slots = make([]slot, 2*len(old))
		for _, kept := range old {
			if kept.state != 0 {
				*c.find(kept.state) = kept
			}
		}
	}
	*c.find(s) = slot{s, int32(worth)}
}
